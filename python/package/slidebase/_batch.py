"""Asking one question of many rows, a chunk at a time."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from slidebase import _native
from slidebase._arguments import Bounds
from slidebase._progress import Bar
from slidebase._results import GaveUpError
from slidebase._rows import Chunk, Rows

Answer = TypeVar("Answer", bound=np.generic)
Setting = TypeVar("Setting")
# A chunk's answers, and each of its rows that gave up with its lower bound.
Answers: TypeAlias = tuple[NDArray[Answer], list[tuple[int, int]]]


class Batch(NamedTuple):
    """Positions, perhaps with goals of their own, and the means to answer them."""

    session: _native.Session
    rows: Rows
    goals: Rows | None
    limits: Bounds
    progress: bool

    def answer(
        self,
        ask: Callable[[_native.Session, Chunk, Setting, Bar], Answers[Answer]],
        setting: Setting,
        dtype: type[Answer],
        *each: int,
    ) -> NDArray[Answer]:
        """What `ask` says of every row, where one row's answer has the shape `each`."""
        count = len(self.rows)
        lower_bounds: dict[int, int] = {}
        answers = np.empty((count, *each), dtype)
        with Bar(self.progress, count) as bar:
            for chunk in self.chunks(bar):
                found, gave_up = ask(self.session, chunk, setting, bar)
                answers[chunk.span] = found.reshape(-1, *each)
                for row, bound in gave_up:
                    lower_bounds[chunk.span.start + row] = bound
        if lower_bounds:
            raise _giving_up(lower_bounds, answers, self.rows.shape + each)
        return answers.reshape(self.rows.shape + each)

    def chunks(self, bar: Bar) -> Iterator[Chunk]:
        """Its rows in order, counted on the bar once they are done."""
        if not _native.open_table(self.session, self.limits, bar) and len(self.rows) > 1:
            # A bad row must not wait for hours of searching.
            for chunk in self.rows.chunks(self.goals):
                _native.validate(self.session, chunk, bar)
        for chunk in self.rows.chunks(self.goals):
            yield chunk
            bar.advance(chunk.size)


def _giving_up(
    lower_bounds: dict[int, int], answers: NDArray[Any], shape: tuple[int, ...]
) -> GaveUpError:
    mask = np.zeros(answers.shape, np.bool_)
    mask[list(lower_bounds)] = True
    # Saving or joining arrays drops a mask, and what lay under it must not then read as "no route".
    unknown = np.iinfo(np.int64).min if answers.dtype == np.int64 else True
    answers[mask] = unknown
    row, bound = min(lower_bounds.items())
    message = (
        f"row {row}: gave up: at least {bound}; {len(lower_bounds):,} of {len(answers):,} rows "
        "gave up, and this error's .partial masks them"
    )
    partial = np.ma.masked_array(answers, mask, fill_value=unknown).reshape(shape)
    return GaveUpError(message, bound, partial)
