"""Answers as users give them, and results of which some may have reached a limit."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from slidebase._arguments import encodable
from slidebase._puzzle import Puzzle
from slidebase._results import GaveUpError, Route, Verdict

Moves: TypeAlias = str | Iterable[ArrayLike] | Route
Result = TypeVar("Result")


def answer_text(puzzle: Puzzle, moves: Moves, blank: int) -> str:
    """Text, a route, or a list of moves or boards, as text."""
    if isinstance(moves, str | Route):
        return encodable(str(moves))
    if not isinstance(moves, Iterable):
        raise ValueError(
            f'moves must be text such as "no path", a list of moves or a route, not {moves!r}'
        )
    steps = (puzzle.decode(it, blank=blank) if np.ndim(it) > 0 else it for it in moves)
    return encodable(" ".join(f'"{step!s}"' for step in steps))


def verdicts(found: list[dict[str, Any]]) -> Iterator[Verdict | GaveUpError]:
    """Each verdict, within an error if its search gave up."""
    for fields in found:
        bound = fields.pop("lower_bound")
        verdict = Verdict(**fields)
        if bound is None:
            yield verdict
        else:
            message = f"{verdict}; this error's .partial has that verdict"
            yield GaveUpError(message, bound, verdict, verdict.upper_bound)


def only(results: Iterable[Result | GaveUpError]) -> Result:
    """The one result, unless it gave up."""
    (result,) = results
    if isinstance(result, GaveUpError):
        raise result
    return result


def all_or_gave_up(parts: Iterable[Iterable[Result | GaveUpError]]) -> list[Result]:
    """All the results, unless any gave up."""
    results = [result for part in parts for result in part]
    failed = [(row, it) for row, it in enumerate(results) if isinstance(it, GaveUpError)]
    for row, error in failed[:1]:
        message = (
            f"row {row}: gave up: at least {error.lower_bound}; {len(failed):,} of "
            f"{len(results):,} rows gave up, and this error's .partial has every row's result"
        )
        raise GaveUpError(message, error.lower_bound, results, error.upper_bound)
    return [it for it in results if not isinstance(it, GaveUpError)]
