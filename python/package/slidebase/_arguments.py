"""Checks of plain arguments, whose errors name the argument."""

import operator
from collections.abc import Sequence
from typing import Literal, SupportsFloat, SupportsIndex, TypeAlias

MOST = 2**64 - 1

Notation: TypeAlias = Literal["piece", "cell", "tile-direction", "blank-direction", "block"]
Metric: TypeAlias = Literal["step", "stm", "mtm", "line", "piece"]
Bounds = tuple[float | None, int | None]
Algorithm: TypeAlias = Literal["lookup", "bfs", "dfid", "astar", "idastar", "dfbnb"]
HeuristicName: TypeAlias = Literal["exact", "patterns", "linear-conflict", "manhattan", "none"]
Directions: TypeAlias = Literal["blank-direction", "tile-direction"]
Choices = tuple[str | None, str | None, float | None]
Wish = tuple[bool, bool, list[str]]


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = MOST) -> int:
    """The value, if it is a whole number within the bounds."""
    # `int` comes first, since asking a protocol takes longer than a lookup does.
    is_integer = isinstance(value, (int, SupportsIndex))
    if not is_integer or not least <= operator.index(value) <= most:
        raise ValueError(f"{name} must be an integer from {least:,} to {most:,}, not {value!r}")
    return operator.index(value)


def whole_or_none(name: str, value: SupportsIndex | None, least: int = 0) -> int | None:
    """The same, for an argument that may be left out."""
    return None if value is None else whole(name, value, least)


def bounds(time_limit: float | None = None, node_limit: int | None = None) -> Bounds:
    """The limits of a search."""
    if time_limit is not None and not (isinstance(time_limit, SupportsFloat) and time_limit >= 0):
        raise ValueError(f"time_limit must be a number of seconds, not {time_limit!r}")
    return time_limit, whole_or_none("node_limit", node_limit)


def encodable(text: str) -> str:
    """With any lone surrogate spelt out, so that it is refused like other stray characters."""
    return text.encode(errors="backslashreplace").decode()


def partitions_in(patterns: str | Sequence[str] | None) -> list[str]:
    """One partition or several, as a list."""
    partitions = [patterns] if isinstance(patterns, str) else list(patterns or [])
    if not all(isinstance(partition, str) for partition in partitions):
        raise ValueError(f'patterns must be text such as "1-4/5-8", not {patterns!r}')
    return partitions


def wish(complete: bool, compact: bool, patterns: str | Sequence[str] | None) -> Wish:
    """What to plan or build."""
    partitions = partitions_in(patterns)
    if partitions and (complete or compact):
        raise ValueError("give patterns, or ask for a complete or compact table, but not both")
    return bool(complete), bool(compact), partitions


def span(distance: int | range | None) -> tuple[int, int]:
    """The least and the greatest of some distances."""
    if distance is None:
        return 0, MOST
    if not isinstance(distance, range):
        return whole("distance", distance), whole("distance", distance)
    if distance.step != 1:
        raise ValueError(f"distance must be a range with a step of 1, not {distance!r}")
    return (whole("distance", distance[0]), whole("distance", distance[-1])) if distance else (1, 0)
