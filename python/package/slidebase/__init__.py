"""Exact distances and optimal moves for sliding puzzles, on NumPy arrays.

>>> import slidebase
>>> solver = slidebase.Solver("3x3")
>>> solver.distances([[1, 2, 3, 4, 5, 6, 0, 7, 8], [8, 6, 7, 2, 5, 4, 3, 0, 1]])
array([ 2, 31])
>>> solver.solve("1 2 3/4 5 6/_ 7 8").moves
['7', '8']

A `Solver` answers questions about one goal, and a `Puzzle` converts positions.
"""

from slidebase._arguments import Metric, Notation
from slidebase._audit import Audit, Inconsistency, Overestimate
from slidebase._native import VERSION as _VERSION
from slidebase._puzzle import Position, Puzzle
from slidebase._results import Children, GaveUpError, Plan, Route, Stats, Verdict
from slidebase._solver import Solver

__version__: str = _VERSION

__all__ = [
    "Audit",
    "Children",
    "GaveUpError",
    "Inconsistency",
    "Metric",
    "Notation",
    "Overestimate",
    "Plan",
    "Position",
    "Puzzle",
    "Route",
    "Solver",
    "Stats",
    "Verdict",
]

# A pickle names its class by module, and must outlive any change to the private ones.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
