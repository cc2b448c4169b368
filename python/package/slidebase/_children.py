"""Every row's moves, laid out in columns."""

import numpy as np

from slidebase import _native
from slidebase._arguments import Choices, Directions
from slidebase._batch import Batch
from slidebase._progress import Bar
from slidebase._puzzle import Puzzle
from slidebase._results import Children
from slidebase._rows import as_rows


def gather_children(
    puzzle: Puzzle, batch: Batch, choices: Choices, notation: Directions, blank: int
) -> Children:
    """What `Solver.children` gives."""
    rules, count, cells = puzzle._rules, len(batch.rows), puzzle.cells
    columns = notation if rules.has_actions else None
    with Bar(batch.progress, count) as bar:
        found = [
            (chunk, *_native.children(batch.session, chunk, choices, columns, bar))
            for chunk in batch.rows.chunks()
        ]
    widest = max((int(part[2].max(initial=-1)) + 1 for _, part, _ in found), default=0)
    width = len(puzzle.directions) if columns else widest
    positions = np.empty((count, width, cells), np.uint8)
    estimates, costs = np.empty((count, width), np.int64), np.zeros((count, width), np.int64)
    for chunk, (own, rows, places, prices, bounds), numbers in found:
        parents = chunk.starts if isinstance(chunk.starts, bytes) else rules.encode(chunk)
        positions[chunk.span] = np.frombuffer(parents, np.uint8).reshape(-1, 1, cells)
        estimates[chunk.span] = own[:, None]
        where = rows + chunk.span.start, places
        positions[where], costs[where] = numbers.reshape(-1, cells), prices
        estimates[where] = bounds
    shape = (*batch.rows.shape, width)
    return Children(
        positions=as_rows(rules, positions.reshape(-1), blank).reshape(*shape, cells),
        legal=(costs > 0).reshape(shape),
        estimates=estimates.reshape(shape),
        costs=costs.reshape(shape),
    )
