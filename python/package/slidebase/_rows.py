"""Whatever users give as positions, turned into bytes or text a chunk at a time."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from slidebase._arguments import encodable, whole
from slidebase._native import Rules

Boards: TypeAlias = ArrayLike | Sequence[ArrayLike] | Iterator[ArrayLike]
# uint8, unless `blank` needs more.
Numbers: TypeAlias = NDArray[Any]

# Memory stays constant, and no chunk takes so long to read that Ctrl-C would have to wait.
ARRAY_CHUNK = 1 << 18
LIST_CHUNK = 1 << 13


class Chunk(NamedTuple):
    """Consecutive rows. `first` is the index of the first, or None for a lone position."""

    first: int | None
    size: int
    starts: bytes | list[str]
    goals: bytes | list[str] | None = None

    @property
    def span(self) -> slice:
        """Its place among all the rows."""
        return slice(self.first or 0, (self.first or 0) + self.size)


class Rows:
    """One position or many. `shape` is that of an answer for each, so () for one."""

    def __init__(self, rules: Rules, boards: Boards, blank: int = 0, role: str = "") -> None:
        self._rules, self._board, self._role = rules, tuple(rules.shape), role
        self._cells = math.prod(self._board)
        self._blank = checked_blank(rules, blank)
        self.shape: tuple[int, ...] = ()
        self._data = self._arrange(boards)

    def __len__(self) -> int:
        return len(self._data)

    def chunks(self, goals: "Rows | None" = None) -> Iterator[Chunk]:
        """Its rows in order, each with its goal, or with the only one."""
        if goals is not None and goals.shape not in ((), self.shape):
            raise ValueError(
                f"expected one goal, or one for each position: the positions have the shape "
                f"{self.shape}, and the goals {goals.shape}"
            )
        has_list = isinstance(self._data, list) or (goals is not None and goals._is_list())
        step, count = LIST_CHUNK if has_list else ARRAY_CHUNK, len(self._data)
        for first in range(0, count, step):
            size = min(step, count - first)
            starts, ends = self._read(first, size), None
            if goals is not None:
                ends = goals._read(first, size) if goals.shape else goals._read(0, 1) * size
            yield Chunk(first if self.shape else None, size, starts, ends)

    def _is_list(self) -> bool:
        return isinstance(self._data, list)

    def _arrange(self, boards: Any) -> NDArray[Any] | list[Any]:
        """An array or a list with an item for each position."""
        if isinstance(boards, str):
            return [boards]
        if isinstance(boards, np.ndarray) and boards.ndim > 0 and boards.dtype.kind in "iu":
            return self._arrange_array(np.asarray(boards))
        if isinstance(boards, Iterator):
            boards = list(boards)
        if not isinstance(boards, list | tuple):
            array = np.asarray(boards)
            if array.ndim == 0 and array.dtype.kind != "U":
                raise self._error(0, f"expected integers or text, found {type(boards).__name__}")
            if array.dtype.kind in "OUT":
                return self._arrange(array.tolist())
            return self._arrange_array(array)
        if self._is_one_position(boards):
            return [boards]
        self.shape = (len(boards),)
        return list(boards)

    def _arrange_array(self, array: NDArray[Any]) -> NDArray[Any]:
        for row in ((self._cells,), self._board):
            if array.shape[-len(row) :] == row:
                self.shape = array.shape[: -len(row)]
                return array.reshape(-1, *row)
        self.shape = array.shape[:1] if array.ndim > 1 or array.size == 0 else ()
        if self.shape == (0,):
            return np.empty((0, self._cells), np.uint8)
        raise self._wrong_shape(0, array.shape[len(self.shape) :])

    def _is_one_position(self, items: Sequence[Any]) -> bool:
        with suppress(ValueError):  # NumPy refuses a ragged list.
            if items and not isinstance(items[0], str):
                if inner := np.shape(items[0]):
                    return len(items) > 1 and (len(items), *inner) == self._board
                # A column of positions may start with a missing value.
                return not any(isinstance(item, str) or np.shape(item) for item in items)
        return False

    def _read(self, first: int, size: int) -> bytes | list[str]:
        items = self._data[first : first + size]
        if isinstance(items, np.ndarray):
            return self._narrow(first, items)
        if not any(isinstance(item, str) for item in items):
            with suppress(ValueError):  # Reading them one by one finds the row to blame.
                return self._narrow(first, np.asarray(items))
        return [self._text(index, item) for index, item in enumerate(items, first)]

    def _text(self, index: int, item: Any) -> str:
        if isinstance(item, str):
            return encodable(item)
        try:
            row = np.asarray([item])
        except ValueError:
            raise self._error(index, "its rows differ in length") from None
        if row.ndim == 1:
            raise self._error(index, f"expected a position, found {item!r}")
        chunk = Chunk(index if self.shape else None, 1, self._narrow(index, row))
        return self._rules.decode(chunk)[0]

    def _narrow(self, first: int, rows: NDArray[Any]) -> bytes:
        """A byte for each cell, with 0 for the blank. Nothing wraps round."""
        if rows.shape[1:] not in (self._board, (self._cells,)):
            raise self._wrong_shape(first, rows.shape[1:])
        if rows.dtype.kind not in "iu":
            remedy = "; convert with .astype(int)" if rows.dtype.kind == "f" else ""
            raise self._error(first, f"expected integers, found {rows.dtype}{remedy}")
        if rows.dtype == np.uint8 and self._blank == 0:
            return rows.tobytes()
        narrow = rows.astype(np.uint8, order="C")
        is_wrong = narrow != rows
        if self._blank != 0:
            is_piece = rows != self._blank
            is_wrong = (is_wrong | (narrow == 0)) & is_piece
            narrow *= is_piece
        if np.count_nonzero(is_wrong):
            place = int(is_wrong.argmax())
            row, cell = divmod(place, self._cells)
            cause = f"cell {cell + 1} holds {rows.flat[place]}, which is no piece"
            given = f", not blank={self._blank}" if self._blank else ""
            remedy = f"if it is the blank, say blank={rows.flat[place]}{given}"
            raise self._error(first + row, f"{cause}; {remedy}")
        return narrow.tobytes()

    def _wrong_shape(self, index: int, shape: tuple[int, ...]) -> ValueError:
        if len(shape) <= 1:
            return self._error(index, f"expected {self._cells} cells, found {math.prod(shape)}")
        expected = f"{self._cells} cells or the shape {self._board}"
        return self._error(index, f"expected {expected}, found the shape {shape}")

    def _error(self, index: int, cause: str) -> ValueError:
        return ValueError((f"row {index}: " if self.shape else "") + self._role + cause)


def checked_blank(rules: Rules, blank: int) -> int:
    """`blank`, unless a piece has that number."""
    if isinstance(blank, int) and blank == 0:
        return 0
    blank = whole("blank", blank, -(2**63), 2**63 - 1)
    if 0 < blank < 256 and blank in rules.home:
        raise ValueError(
            f"blank={blank} is the number of a piece or a blocked cell; "
            f"if the tiles count from 0, pass boards + 1 and blank={blank + 1}"
        )
    return blank


def as_rows(rules: Rules, numbers: bytes | Numbers, blank: int = 0) -> Numbers:
    """An array with a row for each position. It is uint8 unless `blank` needs more."""
    flat = np.frombuffer(bytearray(numbers), np.uint8) if isinstance(numbers, bytes) else numbers
    rows: Numbers = flat.reshape(-1, len(rules.home))
    if checked_blank(rules, blank) != 0:
        rows = rows.astype(np.promote_types(np.uint8, np.min_scalar_type(blank)), copy=False)
        for first in range(0, len(rows), ARRAY_CHUNK):
            part = rows[first : first + ARRAY_CHUNK]
            if (part == blank).any():
                raise ValueError(f"blank={blank} is the number of a piece or a blocked cell")
            part[part == 0] = blank
    return rows


def lone(rules: Rules, position: ArrayLike, blank: int, goal: ArrayLike | None = None) -> Chunk:
    """The chunk of one position, perhaps with a goal of its own."""
    rows = Rows(rules, position, blank)
    if len(rows) != 1:
        raise ValueError(f"expected one position, found {len(rows)}")
    return next(rows.chunks(goal_rows(rules, goal, blank)))


def goal_rows(rules: Rules, goals: Boards | None, blank: int) -> Rows | None:
    """Rows whose errors say that they are goals."""
    return None if goals is None else Rows(rules, goals, blank, "goal: ")
