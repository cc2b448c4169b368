"""The solver: every question about one goal."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from slidebase import _native
from slidebase._answers import Moves, all_or_gave_up, answer_text, only, verdicts
from slidebase._arguments import (
    Algorithm,
    Bounds,
    Choices,
    Directions,
    HeuristicName,
    Metric,
    Notation,
    bounds,
    partitions_in,
    span,
    whole,
    whole_or_none,
    wish,
)
from slidebase._audit import Audit, Examinee, Heuristic
from slidebase._batch import Batch
from slidebase._children import gather_children
from slidebase._progress import Bar
from slidebase._puzzle import Puzzle
from slidebase._results import Children, GaveUpError, Plan, Route, Stats, Verdict
from slidebase._rows import Boards, Chunk, Numbers, Rows, as_rows, checked_blank, goal_rows, lone

MOST_HARDEST = MOST_AUDITED = 1_000_000
AUDIT_WALKS, LONGEST_AUDIT_WALK = 250, 40


class Solver:
    """Finds distances and routes to one goal: in a complete table if there is one, else by search.

    Small databases are built on first use, and `build` makes the best that fit. Threads may share
    a solver, and it survives pickling and `fork`. Its methods have these arguments in common:

    - `position` is a row of integers in reading order, a board of `puzzle.shape`, or text.
    - `positions` is an array or a list of those. An array's leading axes are kept in the answer.
    - `goal` replaces the solver's own for one call, and `goals` gives each row its own.
    - `blank` is the number of the blank in arrays, both those given and those returned.
    - `time_limit` (seconds) and `node_limit` are for each position. A search that reaches one
      raises `GaveUpError`.

    Bad input raises `ValueError`, which names the row by its index through all leading axes.
    """

    def __init__(
        self,
        puzzle: Puzzle | str | os.PathLike[str],
        goal: ArrayLike | os.PathLike[str] | None = None,
        db_dir: str | os.PathLike[str] | None = None,
        threads: int | None = None,
        *,
        metric: Metric | None = None,
        patterns: str | Sequence[str] | None = None,
        memory: int | None = None,
        progress: bool = True,
    ) -> None:
        """Opens no database yet.

        Args:
            puzzle: A `Puzzle`, or the name or path of one.
            goal: One of `puzzle.goals`, a position in whose text "?" stands for anything, or the
                path of a file that holds one. The default is the puzzle's own.
            db_dir: The folder of databases. The default is the command line's.
            threads: The most to use. The default is one for each core.
            metric: What one move is; see `Puzzle.with_metric`. The default is the puzzle's own.
            patterns: Search with these, such as "1-5/6-10/11-15", or a list of such partitions.
                Those that are missing are built.
            memory: The most bytes for builds and searches. The default is most of what is free.
            progress: Whether long work shows its progress on standard error.
        """
        self._puzzle = puzzle if isinstance(puzzle, Puzzle) else Puzzle(puzzle)
        if metric is not None:
            self._puzzle = self._puzzle.with_metric(metric)
        if isinstance(goal, os.PathLike):
            goal = str(Path(goal).resolve(strict=True))
        self._goal = goal if goal is None or isinstance(goal, str) else self._puzzle.decode(goal)
        self._db_dir = None if db_dir is None else Path(db_dir).expanduser().absolute()
        self._threads = whole_or_none("threads", threads, 1)
        self._memory = whole_or_none("memory", memory, 1)
        self._progress, self._patterns = progress, partitions_in(patterns)
        self._open(self._db_dir)
        self._goal = self.goal
        # A relative SLIDEBASE_DIR must not follow a later change of directory.
        if not self.db_dir.is_absolute():
            self._db_dir = self.db_dir.absolute()
            self._open(self._db_dir)

    def _open(self, folder: Path | None) -> None:
        room = self._threads, self._memory
        session = _native.Session(self._rules, self._goal, folder, *room, self._patterns)
        self._opened = (session, os.getpid())

    @property
    def _session(self) -> _native.Session:
        # A fork copies the locks that other threads hold, but not the threads to release them.
        if self._opened[1] != os.getpid():
            self._open(self._opened[0].db_dir)
        return self._opened[0]

    @property
    def _rules(self) -> _native.Rules:
        return self._puzzle._rules

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_opened"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._open(self._db_dir)

    def __repr__(self) -> str:
        return f"Solver({self._puzzle!r}, goal={self.goal!r})"

    @property
    def puzzle(self) -> Puzzle:
        """Its puzzle."""
        return self._puzzle

    @property
    def goal(self) -> str:
        """Its goal's name, or the position as text."""
        return self._session.goal

    @property
    def db_dir(self) -> Path:
        """The folder of its databases."""
        return self._session.db_dir

    def plan(
        self,
        *,
        complete: bool = False,
        compact: bool = False,
        patterns: str | Sequence[str] | None = None,
    ) -> Plan:
        """What `build` would make with the same arguments, and about what that takes."""
        with Bar(self._progress) as bar:
            found = _native.plan(self._session, wish(complete, compact, patterns), bar)
        return Plan(**found | {"disk": round(found["disk"]), "memory": round(found["memory"])})

    def build(
        self,
        *,
        complete: bool = False,
        compact: bool = False,
        patterns: str | Sequence[str] | None = None,
    ) -> None:
        """Builds a complete table if one fits, or else pattern databases. Intact files are kept.

        Args:
            complete: Insist on a complete table. If it does not fit, this raises `MemoryError`.
            compact: Insist on one of 1 or 2 bits a position, which is slower to ask.
            patterns: Build these, such as "1-5/6-10/11-15", or a list of such partitions. Every
                later search for this goal uses them, on the command line too.
        """
        # Windows lets no file be replaced while it is open, and afterwards there are better ones.
        self._open(self.db_dir)
        try:
            with Bar(self._progress) as bar:
                _native.build(self._session, wish(complete, compact, patterns), bar)
        finally:
            self._open(self.db_dir)

    def distances(
        self,
        positions: Boards,
        *,
        goals: Boards | None = None,
        blank: int = 0,
        time_limit: float | None = None,
        node_limit: int | None = None,
    ) -> NDArray[np.int64]:
        """int64 [N]: the least cost from each position to its goal, or -1 if there is no route."""
        batch = self._batch(positions, goals, blank, bounds(time_limit, node_limit))
        return batch.answer(_native.distances, batch.limits, np.int64)

    def estimates(
        self,
        positions: Boards,
        *,
        goals: Boards | None = None,
        blank: int = 0,
        heuristic: HeuristicName | None = None,
    ) -> NDArray[np.int64]:
        """int64 [N]: a lower bound on each distance, with no search, or -1 if it shows no route.

        The default `heuristic` is the solver's own: "exact" with a complete table, else "patterns".
        """
        batch = self._batch(positions, goals, blank, bounds())
        choices: Choices = None, heuristic, None
        return batch.answer(_native.estimates, choices, np.int64)

    def children(
        self,
        positions: Boards,
        *,
        blank: int = 0,
        heuristic: HeuristicName | None = None,
        notation: Directions = "blank-direction",
    ) -> Children:
        """The M positions that are one move from each, with their estimates, for little more work.

        On a grid with one blank and single steps, the M columns are `puzzle.directions`, as for
        `Puzzle.step` with this `notation`. Otherwise they are each row's moves in turn, and M is
        the most that any row has.
        """
        batch = self._batch(positions, None, blank, bounds())
        return gather_children(self._puzzle, batch, (None, heuristic, None), notation, blank)

    def optimal_moves(
        self,
        positions: Boards,
        *,
        goals: Boards | None = None,
        blank: int = 0,
        time_limit: float | None = None,
        node_limit: int | None = None,
    ) -> NDArray[np.bool_]:
        """bool [N, cells]: whether a cheapest route can start by sliding the piece in that cell.

        A row is all False at the goal, and where there is no route. `Puzzle.actions` turns it into
        directions.
        """
        batch = self._batch(positions, goals, blank, bounds(time_limit, node_limit))
        return batch.answer(_native.optimal_moves, batch.limits, np.bool_, self._puzzle.cells)

    def _batch(self, positions: Boards, goals: Boards | None, blank: int, limits: Bounds) -> Batch:
        rows, ends = Rows(self._rules, positions, blank), goal_rows(self._rules, goals, blank)
        return Batch(self._session, rows, ends, limits, self._progress)

    def distance(
        self,
        position: ArrayLike,
        *,
        goal: ArrayLike | None = None,
        blank: int = 0,
        time_limit: float | None = None,
        node_limit: int | None = None,
    ) -> int | None:
        """The least cost from one position to the goal, or None if there is no route."""
        chunk, limits = lone(self._rules, position, blank, goal), bounds(time_limit, node_limit)
        with Bar(self._progress) as bar:
            (cost,), gave_up = _native.distances(self._ready(limits, bar), chunk, limits, bar)
        for _, bound in gave_up:
            raise GaveUpError(f"gave up: at least {bound}", bound)
        return None if cost < 0 else int(cost)

    def _ready(self, limits: Bounds, bar: Bar) -> _native.Session:
        _native.open_table(self._session, limits, bar)
        return self._session

    def solve(
        self,
        position: ArrayLike,
        *,
        goal: ArrayLike | None = None,
        blank: int = 0,
        time_limit: float | None = None,
        node_limit: int | None = None,
        quick: bool = False,
        notation: Notation | None = None,
        algorithm: Algorithm | None = None,
        heuristic: HeuristicName | None = None,
        weight: float | None = None,
    ) -> Route | None:
        """A cheapest route, or None if there is no route.

        Args:
            quick: Give the best route found within the limits, by default a second.
            notation: The default is "block" for blocks, "piece" if the pieces all differ and there
                is one blank, and else "cell".
            algorithm: The default is the fastest that is optimal. "bfs" and "dfid" find the fewest
                moves.
            heuristic: What guides "astar", "idastar" and "dfbnb".
            weight: Lets "astar" or "idastar" find a route of at most this many times the least
                cost, sooner.
        """
        chunk, limits = lone(self._rules, position, blank, goal), bounds(time_limit, node_limit)
        way = (algorithm, heuristic, weight), bool(quick), notation, limits
        with Bar(self._progress) as bar:
            return only(self._routes(self._ready(limits, bar), chunk, way, blank, bar))

    def solve_all(
        self,
        positions: Boards,
        *,
        goals: Boards | None = None,
        blank: int = 0,
        time_limit: float | None = None,
        node_limit: int | None = None,
        quick: bool = False,
        notation: Notation | None = None,
        algorithm: Algorithm | None = None,
        heuristic: HeuristicName | None = None,
        weight: float | None = None,
    ) -> list[Route | None]:
        """What `solve` gives for each position, with the searches shared among the threads."""
        batch = self._batch(positions, goals, blank, bounds(time_limit, node_limit))
        way = (algorithm, heuristic, weight), bool(quick), notation, batch.limits
        with Bar(self._progress, len(batch.rows)) as bar:
            parts = (self._routes(batch.session, it, way, blank, bar) for it in batch.chunks(bar))
            return all_or_gave_up(parts)

    def _routes(
        self,
        session: _native.Session,
        chunk: Chunk,
        way: tuple[Choices, bool, str | None, Bounds],
        blank: int,
        bar: Bar,
    ) -> Iterator[Route | GaveUpError | None]:
        if way[1] and way[0] != (None, None, None):
            raise ValueError("quick has its own way; leave out algorithm, heuristic and weight")
        for found, gap in _native.solve(session, chunk, *way, bar):
            if found is None:
                yield gap and GaveUpError(f"gave up: at least {gap[0]}", gap[0], None, gap[1])
            else:
                positions = as_rows(self._rules, found["_numbers"], blank)
                yield Route(**found, positions=positions, _puzzle=self._puzzle)

    def count_routes(
        self,
        position: ArrayLike,
        *,
        goal: ArrayLike | None = None,
        blank: int = 0,
        time_limit: float | None = None,
        node_limit: int | None = None,
        max_cost: int | None = None,
    ) -> int:
        """How many cheapest routes there are, or how many that cost at most `max_cost`."""
        chunk, limits = lone(self._rules, position, blank, goal), bounds(time_limit, node_limit)
        max_cost = whole_or_none("max_cost", max_cost)
        with Bar(self._progress) as bar:
            digits = _native.count_routes(self._session, chunk, max_cost, limits, bar)
        # Unlike int(), Decimal reads any number of digits.
        return int(Decimal(digits))

    def check(
        self,
        position: ArrayLike,
        moves: Moves,
        *,
        goal: ArrayLike | None = None,
        blank: int = 0,
        time_limit: float | None = None,
        node_limit: int | None = None,
        notation: Notation | None = None,
    ) -> Verdict:
        """Judges `moves`: text such as "7 8" or "no path", a list of moves or boards, or a route.

        Text that is no answer gets a verdict that is `unreadable`, not an error. Directions need a
        `notation`. It searches for the least cost, even if the moves are illegal; at a limit, the
        error's `partial` has the rest of the verdict.
        """
        chunk, limits = lone(self._rules, position, blank, goal), bounds(time_limit, node_limit)
        reading = moves.notation if notation is None and isinstance(moves, Route) else notation
        texts = [answer_text(self._puzzle, moves, blank)]
        with Bar(self._progress) as bar:
            found = _native.check(self._ready(limits, bar), chunk, texts, reading, limits, bar)
        return only(verdicts(found))

    def check_all(
        self,
        positions: Boards,
        answers: Iterable[Moves],
        *,
        goals: Boards | None = None,
        blank: int = 0,
        time_limit: float | None = None,
        node_limit: int | None = None,
        notation: Notation | None = None,
    ) -> list[Verdict]:
        """What `check` gives for each position and its answer. None stands for "no path"."""
        batch = self._batch(positions, goals, blank, bounds(time_limit, node_limit))
        given = [answers] if isinstance(answers, str) else list(answers)
        if len(given) != len(batch.rows):
            raise ValueError(f"expected {len(batch.rows)} answers, one each, found {len(given)}")
        written = {it.notation for it in given if isinstance(it, Route)}
        reading = written.pop() if notation is None and len(written) == 1 else notation
        texts = [answer_text(self._puzzle, "no path" if it is None else it, blank) for it in given]
        with Bar(self._progress, len(texts)) as bar:
            return all_or_gave_up(
                verdicts(
                    _native.check(batch.session, it, texts[it.span], reading, batch.limits, bar)
                )
                for it in batch.chunks(bar)
            )

    def scramble(
        self,
        number: int = 1,
        *,
        seed: int | None = None,
        distance: int | range | None = None,
        walk: int | None = None,
        distinct: bool = False,
        reachable_from: ArrayLike | None = None,
        blank: int = 0,
        time_limit: float | None = None,
        node_limit: int | None = None,
    ) -> Numbers:
        """uint8 [number, cells]: positions that have a route, drawn uniformly at random.

        Args:
            number: How many.
            seed: It gives the same positions everywhere, as on the command line.
            distance: Draw only this far from the goal, or evenly over a range, the easiest first.
                With no complete table a search proves each, and the draw may not be uniform.
            walk: Make this many random moves from the goal, none undoing the last.
            distinct: Draw no position twice.
            reachable_from: Draw only what this position can reach.
            blank: The number to give the blank.
        """
        if distance is not None and walk is not None:
            raise ValueError("give distance or walk, but not both")
        number, blank = whole("number", number), checked_blank(self._rules, blank)
        seed = secrets.randbits(64) if seed is None else whole("seed", seed)
        if isinstance(distance, range) and not distance:
            raise ValueError(f"distance must not be an empty range, as {distance!r} is")
        way = None if distance is None else span(distance), whole_or_none("walk", walk)
        draw = seed, *way, bool(distinct), self._start(reachable_from, blank)
        limits = bounds(time_limit, node_limit)
        with Bar(self._progress, number) as bar:
            numbers, unreached = _native.scramble(self._session, number, draw, limits, bar)
        rows = as_rows(self._rules, numbers, blank)
        if len(rows) < number:
            message = f"gave up at distance {unreached}; .partial has the {len(rows):,} rows so far"
            raise GaveUpError(message, partial=rows)
        return rows

    def _start(self, position: ArrayLike | None, blank: int) -> Chunk | None:
        return None if position is None else lone(self._rules, position, blank)

    def positions(
        self, distance: int | range | None = None, *, unique: bool = False, blank: int = 0
    ) -> Numbers:
        """uint8 [N, cells]: every position at this distance or in this range, or that has a route.

        `unique` keeps those with just one cheapest route. Where no table is quick to build, those
        near the goal come from a search.
        """
        blank = checked_blank(self._rules, blank)
        with Bar(self._progress) as bar:
            numbers = _native.positions(self._session, *span(distance), bool(unique), bar)
        return as_rows(self._rules, numbers, blank)

    def stats(
        self, *, hardest: int = 20, reachable_from: ArrayLike | None = None, blank: int = 0
    ) -> Stats:
        """Counts the positions at each distance, and lists at most `hardest` of the farthest.

        It builds the complete table if it must. `positions(stats.max)` lists all the farthest.
        With `reachable_from`, it counts only what that position can reach.
        """
        hardest = whole("hardest", hardest, most=MOST_HARDEST)
        with Bar(self._progress) as bar:
            start = self._start(reachable_from, blank)
            counts, numbers = _native.stats(self._session, hardest, start, bar)
        histogram = {distance: int(digits) for distance, digits in counts}
        total = sum(histogram.values())
        return Stats(
            positions=total,
            max=max(histogram, default=0),
            mean=sum(distance * count for distance, count in histogram.items()) / max(total, 1),
            histogram=histogram,
            hardest=as_rows(self._rules, numbers, blank),
        )

    def audit(
        self,
        heuristic: Heuristic,
        positions: Boards | None = None,
        *,
        batched: bool = False,
        blank: int = 0,
        examples: int = 3,
    ) -> Audit:
        """Finds where a heuristic is inadmissible or inconsistent, and how close it comes.

        Args:
            heuristic: Takes an int64 row and gives a number.
            positions: Those to test, with the moves from each; any with no route is left out. The
                default is all if they are at most a million, or else walks of up to 40 moves.
            batched: The heuristic takes int64 [N, cells] and gives N numbers, as a model does.
            blank: The blank's number in `positions`, and in what the heuristic is given.
            examples: The most to keep of each kind of fault.
        """
        examinee = Examinee(self._puzzle, heuristic, batched, checked_blank(self._rules, blank))
        examples, exhaustive = whole("examples", examples, 1), False
        if positions is not None:
            rows = as_rows(self._rules, self._puzzle._numbers(Rows(self._rules, positions, blank)))
        else:
            rows, exhaustive = self._worth_auditing()
        distances = self.distances(rows)
        rows, distances = rows[distances >= 0], distances[distances >= 0]
        if len(rows) == 0:
            raise ValueError("there is nothing to audit: none of the positions has a route")
        with Bar(self._progress, len(rows)) as bar:
            return examinee.audit(rows, distances, exhaustive, examples, bar)

    def _worth_auditing(self) -> tuple[Numbers, bool]:
        with Bar(self._progress) as bar:
            has_table = _native.open_table(self._session, bounds(), bar)
        if has_table and self.stats(hardest=0).positions <= MOST_AUDITED:
            return self.positions(), True
        lengths = range(LONGEST_AUDIT_WALK + 1)
        walks = [self.scramble(AUDIT_WALKS, seed=length, walk=length) for length in lengths]
        return np.unique(np.concatenate(walks), axis=0), False
