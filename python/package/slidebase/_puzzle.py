"""Puzzles, and positions as text."""

from __future__ import annotations

import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from slidebase import _native
from slidebase._arguments import Directions, Metric
from slidebase._progress import log
from slidebase._rows import Boards, Numbers, Rows, as_rows, lone

# A name, the text of its file if it has one, and perhaps a metric.
Source = tuple[str, str | None] | tuple[str, str | None, str]


class Puzzle:
    """A board, its pieces and their costs, and some named goals.

    In arrays 0 is a blank and 255 a blocked cell. Numbered tiles are their numbers, and other
    pieces count from 1 in the order of their names.

    >>> marbles = Puzzle("marbles")
    >>> marbles.encode("RR_/BB_/GGX").tolist()
    [3, 3, 0, 1, 1, 0, 2, 2, 255]
    >>> marbles.decode([3, 3, 0, 1, 1, 0, 2, 2, 255])
    'RR_/BB_/GGX'
    """

    def __init__(self, name: str | os.PathLike[str]) -> None:
        """`name` is "minus-cube", "marbles", "klotski", "rush-hour", a size or a file's path.

        A size gives the width first: "3x4" is 3 wide and 4 high, and "2x2x3" has 3 layers.
        """
        name = os.fspath(name)
        self._define(name, _native.read_puzzle_file(name))

    @classmethod
    def from_toml(cls, text: str, name: str = "puzzle") -> Puzzle:
        """The puzzle that the text of a puzzle file defines. Its databases start with `name`."""
        puzzle = cls.__new__(cls)
        puzzle._define(name, text)
        return puzzle

    def _define(self, name: str, text: str | None) -> None:
        self.__setstate__((name, text))
        for note in self._rules.notes:
            log.warning(note)

    # A pickle holds the file's text, since the file may change or be out of reach.
    def __getstate__(self) -> Source:
        return self._source

    def __setstate__(self, source: Source) -> None:
        self._source, self._rules = source, _native.Rules(*source)

    def with_metric(self, metric: Metric) -> Puzzle:
        """The same puzzle with its moves counted another way.

        "step" counts one piece by one cell, and "mtm" a push of several tiles in a row or column.
        For blocks, "line" counts any distance in one direction, and "piece" any distance at all.
        """
        puzzle = Puzzle.__new__(Puzzle)
        puzzle.__setstate__((*self._source[:2], metric))
        return puzzle

    @property
    def metric(self) -> str:
        """What counts as one move."""
        return self._rules.metric

    @property
    def name(self) -> str:
        """Its name, or that of its file."""
        return self._rules.label

    @property
    def shape(self) -> tuple[int, ...]:
        """(rows, columns), (layers, rows, columns), or (cells,) for a board of links."""
        return tuple(self._rules.shape)

    @property
    def cells(self) -> int:
        """How many cells it has, which is the length of a row."""
        return len(self._rules.home)

    @property
    def goals(self) -> tuple[str, ...]:
        """The names of its goals, the default first."""
        return tuple(self._rules.goals)

    @property
    def directions(self) -> tuple[str, ...]:
        """The columns of `actions`: up, down, left, right, and with layers front and back."""
        return tuple(self._rules.directions)

    def encode(self, positions: Boards, *, blank: int = 0) -> Numbers:
        """The row for a text such as "1 2/3 _" or a goal's name, or rows for a list of them."""
        rows = Rows(self._rules, positions, blank)
        return as_rows(self._rules, self._numbers(rows), blank).reshape(*rows.shape, self.cells)

    def _numbers(self, rows: Rows) -> bytes:
        return b"".join(self._rules.encode(chunk) for chunk in rows.chunks())

    def decode(self, position: ArrayLike, *, blank: int = 0) -> Position:
        """One position as text, which in a notebook draws itself."""
        return Position(self._rules.decode(lone(self._rules, position, blank))[0], self)

    def actions(
        self,
        positions: Boards,
        moves: ArrayLike,
        notation: Directions,
        *,
        blank: int = 0,
    ) -> NDArray[np.bool_]:
        """Turns `Solver.optimal_moves` into bool [N, 4]: up, down, left and right.

        `notation` says whether that is the way that the blank goes, or the tile. `moves` marks
        cells, and those whose piece cannot move are ignored, so `True` gives the legal actions.
        It needs a grid with one blank.

        >>> Puzzle("2x2").actions([1, 2, 0, 3], [False, False, False, True], "blank-direction")
        array([False, False, False,  True])
        """
        if np.ma.is_masked(moves):
            raise ValueError("moves has masked rows, whose search gave up; leave those rows out")
        rows, marks = Rows(self._rules, positions, blank), np.asarray(moves)
        shape = (*rows.shape, self.cells)
        if marks.dtype != np.bool_ or marks.shape not in ((), shape):
            raise ValueError(
                f"moves must be bool with the shape {shape}, not {marks.dtype} with {marks.shape}"
            )
        if marks.ndim > 0 and marks.all(axis=-1).any() and not marks.all():
            raise ValueError(
                "moves has rows that are all True, whose search gave up; leave them out"
            )
        marks = np.broadcast_to(marks, shape).reshape(-1, self.cells)
        actions = np.empty((len(rows), len(self.directions)), np.bool_)
        for chunk in rows.chunks():
            found = self._rules.actions(chunk, marks[chunk.span].tobytes(), notation)
            actions[chunk.span] = found.reshape(chunk.size, -1)
        return actions.reshape(*rows.shape, len(self.directions))

    def step(
        self, positions: Boards, actions: ArrayLike, notation: Directions, *, blank: int = 0
    ) -> Numbers:
        """uint8 [N, cells]: each position after its action. An illegal one changes nothing.

        `actions` index `directions`, one for each position or one for all. `notation` says whether
        that is the way that the blank goes, or the tile. It needs a grid with one blank.

        >>> Puzzle("2x2").step([1, 2, 0, 3], 3, "blank-direction").tolist()
        [1, 2, 3, 0]
        """
        rows, chosen = Rows(self._rules, positions, blank), np.asarray(actions)
        if chosen.shape != rows.shape and chosen.shape == ():
            chosen = np.broadcast_to(chosen, rows.shape)
        if chosen.shape != rows.shape or (chosen.size and chosen.dtype.kind not in "iu"):
            raise ValueError(
                f"actions must be integers with the shape {rows.shape}, "
                f"not {chosen.dtype} with {chosen.shape}"
            )
        count = len(self._rules.directions)
        numbers = chosen.astype(np.uint8).tobytes()
        if count and (max(numbers, default=0) >= count or list(numbers) != chosen.ravel().tolist()):
            raise ValueError(f"actions must be from 0 to {count - 1}, for {self.directions}")
        parts = [self._rules.step(it, numbers[it.span], notation) for it in rows.chunks()]
        after = parts[0] if len(parts) == 1 else b"".join(it.tobytes() for it in parts)
        return as_rows(self._rules, after, blank).reshape(*rows.shape, self.cells)

    def __repr__(self) -> str:
        name, _, *chosen = self._source
        return f"Puzzle({name!r})" + "".join(f".with_metric({it!r})" for it in chosen)

    def _repr_svg_(self) -> str:
        return self._rules.position_picture("home")


class Position(str):
    """A position as text, from `Puzzle.decode`. In a notebook it draws itself."""

    _puzzle: Puzzle

    def __new__(cls, text: str, puzzle: Puzzle) -> Position:
        position = super().__new__(cls, text)
        position._puzzle = puzzle
        return position

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (str(self), self._puzzle)

    def svg(self) -> str:
        """Its picture, as the text of an SVG file."""
        return self._puzzle._rules.position_picture(self)

    _repr_svg_ = svg
