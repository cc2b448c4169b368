"""Compares the module with NumPy, the command line and `slidingpuzzle`, each on one thread.

    pip install ./python && pip install --no-deps slidingpuzzle
    python python/benchmark.py target/release/slidebase

It builds the 3x4 and the 4x4 (440 MB) if they are missing. Each time is the best of several.
"""

import argparse
import multiprocessing
import resource
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import slidingpuzzle

import slidebase

ROUNDS = 5


def race(ours: Callable[[], Any], theirs: Callable[[], Any], rounds: int = ROUNDS) -> str:
    """Runs them in turn, so that a busy machine slows both alike."""
    best = [float("inf")] * 2
    for _ in range(rounds):
        for side, work in enumerate((ours, theirs)):
            started = time.perf_counter()
            work()
            best[side] = min(best[side], time.perf_counter() - started)
    ratio = best[0] / best[1]
    verdict = f"{ratio:.2f} times as long" if ratio > 0.1 else f"{1 / ratio:,.0f} times as fast"
    return f"{best[0]:.3g} s against {best[1]:.3g} s, {verdict}"


def peak_bytes() -> int:
    """The most memory that this process has held."""
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def growth(solver: slidebase.Solver, rows: int) -> int:
    """How much `distances` adds to the peak besides its output, once the table is mapped."""
    sample = solver.scramble(100_000, seed=1)
    boards = np.tile(sample, (rows // len(sample), 1))
    solver.distances(sample)
    before = peak_bytes()
    distances = solver.distances(boards)
    return peak_bytes() - before - distances.nbytes


def lookups(solver: slidebase.Solver, rows: int = 10_000_000) -> None:
    """A complete table, against reading as many random bytes from an array of its size."""
    # A peak never falls, so each needs a fresh process, started while this one is small.
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for count in (rows, 4 * rows):
            extra = pool.apply(growth, (solver, count))
            print(f"3x4, {count:,} rows: {extra / 1e6:.1f} MB of memory beyond the output")
    boards, random = solver.scramble(rows, seed=1), np.random.default_rng(1)
    table = random.integers(0, 256, 240_000_000, np.uint8)
    places = random.integers(0, len(table), rows)
    result = race(lambda: solver.distances(boards), lambda: table[places])
    print(f"3x4, {rows:,} rows, against NumPy's gather: {result}")


def searches(solver: slidebase.Solver, program: Path, rows: int = 10_000) -> None:
    """Optimal searches, against the command line on the same databases."""
    boards, answers = solver.scramble(rows, seed=1), {}
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "boards.txt")
        np.savetxt(file, boards, fmt="%d")
        command = [program, "distance", "4x4", "--file", file, "--threads=1", "--quiet"]

        def ours() -> None:
            fresh = slidebase.Solver("4x4", db_dir=solver.db_dir, threads=1, progress=False)
            answers["ours"] = fresh.distances(boards).tolist()

        def theirs() -> None:
            printed = subprocess.check_output([*map(str, command), f"--db-dir={solver.db_dir}"])
            answers["theirs"] = [int(word) for word in printed.split()]

        print(f"4x4, {rows:,} rows, against the command line: {race(ours, theirs, 2)}")
    assert answers["ours"] == answers["theirs"]


def routes(solver: slidebase.Solver, rows: int = 100) -> None:
    """Optimal routes one call at a time, against `slidingpuzzle`'s A* with Manhattan distance."""
    boards, answers = solver.scramble(rows, seed=1), {}

    def ours() -> None:
        answers["ours"] = [route and route.cost for route in map(solver.solve, boards)]

    def solve(board: Any) -> Any:
        start = slidingpuzzle.from_iter(3, 3, board.tolist())
        return slidingpuzzle.search(start, "a*", heuristic=slidingpuzzle.manhattan_distance)

    def theirs() -> None:
        answers["theirs"] = [len(solve(board).solution) for board in boards]

    print(f"3x3, {rows} routes, against slidingpuzzle: {race(ours, theirs, 2)}")
    assert answers["ours"] == answers["theirs"]


def calls(fifteen: slidebase.Solver, repeats: int = 20_000) -> None:
    """What one call costs, against `np.unique` of the same row; and children against estimates."""
    small = slidebase.Solver("3x3", db_dir=fifteen.db_dir, threads=1, progress=False)
    boards, little = fifteen.scramble(10_000, seed=1), small.scramble(seed=1)
    row = boards[:1]
    works: dict[str, Callable[[], Any]] = {
        "estimates": lambda: fifteen.estimates(row, heuristic="manhattan"),
        "distances": lambda: small.distances(little),
        "step": lambda: fifteen.puzzle.step(row, [0], "blank-direction"),
        "np.unique": lambda: np.unique(row),
    }
    for name, work in works.items():
        best = min(timeit.repeat(work, number=repeats, repeat=ROUNDS))
        print(f"one row, {name}: {best / repeats * 1e6:.1f} µs")
    result = race(lambda: fifteen.children(boards), lambda: fifteen.estimates(boards))
    print(f"4x4, children of {len(boards):,} rows, against their estimates: {result}")


def main() -> None:
    """Runs the parts that are asked for."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("program", type=Path, help="the command line's release binary")
    parser.add_argument("--db-dir", help="the folder of databases")
    parser.add_argument("--only", choices=["3x4", "4x4", "3x3"])
    arguments = parser.parse_args()
    parts: dict[str, list[Callable[[slidebase.Solver], None]]] = {
        "3x4": [lookups],
        "4x4": [calls, lambda solver: searches(solver, arguments.program)],
        "3x3": [routes],
    }
    for name in [arguments.only] if arguments.only else parts:
        solver = slidebase.Solver(name, db_dir=arguments.db_dir, threads=1, progress=False)
        if not solver.plan().built:
            # In another process, to keep this one's peak of memory low.
            subprocess.run(
                [arguments.program, "build", name, "--db-dir", solver.db_dir], check=True
            )
        for part in parts[name]:
            part(slidebase.Solver(name, db_dir=solver.db_dir, threads=1, progress=False))


if __name__ == "__main__":
    main()
