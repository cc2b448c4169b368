"""What a solver returns, and what it raises at a limit."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from slidebase._arguments import Notation
from slidebase._puzzle import Puzzle
from slidebase._rows import Chunk, Numbers


class GaveUpError(TimeoutError):
    """A search reached its `time_limit` or `node_limit`.

    Attributes:
        lower_bound: No route costs less. With many rows, this is for the first that gave up.
        upper_bound: The cost of a route that the search had found, or None.
        partial: What is known all the same. From an array method, a masked array in which only the
            rows that gave up are masked. Under the mask lies what no answer can be: the least int64
            for a distance, and for moves True in every cell, even the blank's.
            From `check`, a `Verdict` with no `optimal_cost`. From `solve_all` and `check_all`, the
            list, with a `GaveUpError` for each row that gave up. From `scramble`, the rows so far.
    """

    def __init__(
        self,
        message: str,
        lower_bound: int = 0,
        partial: Any = None,
        upper_bound: int | None = None,
    ) -> None:
        super().__init__(message)
        self.lower_bound, self.partial, self.upper_bound = lower_bound, partial, upper_bound


@dataclass(frozen=True, kw_only=True, eq=False)
class Route:
    """Moves that reach the goal. It prints as one line, and in a notebook it draws itself.

    Attributes:
        moves: A string for each move.
        cost: The sum of their costs.
        optimal: Whether it is proved to be the cheapest.
        lower_bound: No route costs less.
        generated: How many nodes the search generated.
        expanded: How many it expanded.
        notation: How the moves are written.
        positions: A row for the start, and one for the position after each move.
    """

    moves: list[str]
    cost: int
    optimal: bool
    lower_bound: int
    generated: int
    expanded: int
    notation: Notation
    positions: Numbers = field(repr=False)
    _puzzle: Puzzle = field(repr=False)
    _numbers: bytes = field(repr=False)
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text

    def svg(self) -> str:
        """A picture of each step, as the text of an SVG file."""
        steps = Chunk(None, len(self.positions), self._numbers)
        return self._puzzle._rules.route_picture(steps, self.notation)

    _repr_svg_ = svg


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What `Solver.check` finds. It is true if it is `correct`, and it prints as a sentence.

    Attributes:
        correct: The moves reach the goal, or rightly say "no path", and claim no false cost.
        unreadable: The text is no answer, or has two readings. It is then not `correct` either.
        legal: Every move can be read and made.
        reaches_goal: They are legal, and the last one reaches the goal.
        optimal: They are a cheapest route, or rightly say "no path". Like `correct`, it is
            None where a limit leaves that unknown.
        cost: That of the moves before the first illegal one.
        optimal_cost: The least cost, or None if there is no route.
        upper_bound: The cost of the best route that is known, or None.
        first_mistake: The number, from 1, of the illegal move, or else of the first that loses.
        better: The move to make in place of the first that loses.
        notation: How the moves were read.
    """

    correct: bool | None
    unreadable: bool
    legal: bool
    reaches_goal: bool
    optimal: bool | None
    cost: int
    optimal_cost: int | None
    upper_bound: int | None
    first_mistake: int | None
    better: str | None
    notation: Notation
    _text: str = field(repr=False)

    def __bool__(self) -> bool:
        return bool(self.correct)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True, kw_only=True, eq=False)
class Children:
    """Where each move leads from each of N positions. One that is not legal changes nothing.

    Attributes:
        positions: [N, M, cells]: the position after each move.
        legal: bool [N, M].
        estimates: int64 [N, M]: what `Solver.estimates` gives for those positions.
        costs: int64 [N, M]: what each move costs, or 0 if it is not legal.
    """

    positions: Numbers
    legal: NDArray[np.bool_]
    estimates: NDArray[np.int64]
    costs: NDArray[np.int64]


@dataclass(frozen=True, kw_only=True, eq=False)
class Stats:
    """How far from the goal the positions are.

    Attributes:
        positions: How many can reach the goal.
        max: The greatest distance.
        mean: The mean distance.
        histogram: How many there are at each distance that occurs.
        hardest: Rows at the greatest distance.
    """

    positions: int
    max: int
    mean: float
    histogram: dict[int, int]
    hardest: Numbers


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What `Solver.build` would make, and about what that takes.

    Attributes:
        tables: A line for each complete table or pattern database.
        disk: The bytes of all of them, built or not.
        memory: The bytes that building the missing ones takes.
        seconds: How long that takes on one core.
        complete: Whether it is a complete table, so that no answer needs a search.
        built: Whether all of it is stored already.
        fits: Whether there is enough memory and disk.
    """

    tables: list[str]
    disk: int
    memory: int
    seconds: float
    complete: bool
    built: bool
    fits: bool
