from pathlib import Path
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from slidebase._arguments import Bounds, Choices, Wish
from slidebase._batch import Answers
from slidebase._progress import Bar
from slidebase._rows import Chunk

__all__ = [
    "VERSION",
    "Rules",
    "Session",
    "build",
    "check",
    "children",
    "count_routes",
    "distances",
    "estimates",
    "open_table",
    "optimal_moves",
    "plan",
    "positions",
    "read_puzzle_file",
    "scramble",
    "solve",
    "stats",
    "validate",
]

VERSION: str

@final
class Rules:
    def __new__(cls, name: str, text: str | None, metric: str | None = None) -> Rules: ...
    @property
    def metric(self) -> str: ...
    @property
    def label(self) -> str: ...
    @property
    def notes(self) -> list[str]: ...
    @property
    def shape(self) -> list[int]: ...
    @property
    def goals(self) -> list[str]: ...
    @property
    def home(self) -> bytes: ...
    @property
    def directions(self) -> list[str]: ...
    def encode(self, chunk: Chunk) -> bytes: ...
    def decode(self, chunk: Chunk) -> list[str]: ...
    def children(self, chunk: Chunk) -> tuple[list[int], list[int], bytes]: ...
    def actions(self, chunk: Chunk, marked: bytes, notation: str) -> NDArray[np.bool_]: ...
    def step(self, chunk: Chunk, actions: bytes, notation: str) -> NDArray[np.uint8]: ...
    @property
    def has_actions(self) -> bool: ...
    def position_picture(self, text: str) -> str: ...
    def route_picture(self, chunk: Chunk, notation: str) -> str: ...

@final
class Session:
    def __new__(
        cls,
        rules: Rules,
        goal: str | None,
        db_dir: Path | None,
        threads: int | None,
        memory: int | None,
        patterns: list[str],
    ) -> Session: ...
    @property
    def goal(self) -> str: ...
    @property
    def db_dir(self) -> Path: ...

def read_puzzle_file(name: str) -> str | None: ...
def plan(session: Session, wish: Wish, bar: Bar) -> dict[str, Any]: ...
def build(session: Session, wish: Wish, bar: Bar) -> None: ...
def open_table(session: Session, bounds: Bounds, bar: Bar) -> bool: ...
def validate(session: Session, chunk: Chunk, bar: Bar) -> None: ...
def distances(session: Session, chunk: Chunk, bounds: Bounds, bar: Bar) -> Answers[np.int64]: ...
def estimates(session: Session, chunk: Chunk, choices: Choices, bar: Bar) -> Answers[np.int64]: ...
def children(
    session: Session, chunk: Chunk, choices: Choices, notation: str | None, bar: Bar
) -> tuple[list[NDArray[np.int64]], NDArray[np.uint8]]: ...
def optimal_moves(
    session: Session, chunk: Chunk, bounds: Bounds, bar: Bar
) -> Answers[np.bool_]: ...
def solve(
    session: Session,
    chunk: Chunk,
    choices: Choices,
    quick: bool,
    notation: str | None,
    bounds: Bounds,
    bar: Bar,
) -> list[tuple[dict[str, Any] | None, tuple[int, int | None] | None]]: ...
def count_routes(
    session: Session, chunk: Chunk, max_cost: int | None, bounds: Bounds, bar: Bar
) -> str: ...
def check(
    session: Session,
    chunk: Chunk,
    answers: list[str],
    notation: str | None,
    bounds: Bounds,
    bar: Bar,
) -> list[dict[str, Any]]: ...
def scramble(
    session: Session,
    number: int,
    draw: tuple[int, tuple[int, int] | None, int | None, bool, Chunk | None],
    bounds: Bounds,
    bar: Bar,
) -> tuple[NDArray[np.uint8], int | None]: ...
def positions(
    session: Session, nearest: int, farthest: int, unique: bool, bar: Bar
) -> NDArray[np.uint8]: ...
def stats(
    session: Session, hardest: int, start: Chunk | None, bar: Bar
) -> tuple[list[tuple[int, str]], bytes]: ...
