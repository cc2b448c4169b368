"""Every kind of answer, against the plain solver."""

import itertools
from collections import Counter

import numpy as np
import pytest

from plain import CUBE, EIGHT, EIGHT_GOAL, MARBLES, Plain
from slidebase import Puzzle, Solver

DIAGONALS = [
    board
    for board in itertools.permutations(range(8))
    if all((board[cell] or 8) + (board[7 - cell] or 8) == 9 for cell in range(4))
]
CASES = {
    "3x3": ("3x3", None, EIGHT, [EIGHT_GOAL]),
    "cube": ("minus-cube", None, CUBE, [(6, 7, 2, 3, 5, 0, 1, 4)]),
    "diagonals": ("minus-cube", "diagonals", CUBE, DIAGONALS),
    "marbles": ("marbles", None, MARBLES, [(3, 3, 0, 1, 1, 0, 2, 2, 0)]),
    "blocked": ("marbles", "GRR/BB_/_GX", MARBLES, [(2, 3, 3, 1, 1, 0, 0, 2, 255)]),
}


class Case:
    def __init__(self, name, goal, plain, goals):
        self.solver, self.plain = Solver(name, goal), plain
        self.distances = plain.distances(*goals)
        arrangements = set(itertools.permutations(goals[0]))
        self.boards = sorted(it for it in arrangements if (it[-1] == 255) == (255 in goals[0]))
        self.sample = self.boards[:: len(self.boards) // 500]


@pytest.fixture(scope="module", params=CASES)
def case(request):
    return Case(*CASES[request.param])


def test_every_distance(case):
    found = case.solver.distances(np.array(case.boards, np.uint8))
    assert found.dtype == np.int64
    assert found.tolist() == [case.distances.get(board, -1) for board in case.boards]
    assert list(map(case.solver.distance, case.sample)) == list(
        map(case.distances.get, case.sample)
    )


def test_optimal_moves(case):
    found = case.solver.optimal_moves(case.sample)
    assert found.dtype == np.bool_
    for board, marks in zip(case.sample, found, strict=True):
        best = case.plain.best_moves(board, case.distances)
        assert set(np.flatnonzero(marks)) == {cell for cell, _ in best}


def test_routes_are_legal_cheapest_and_counted(case):
    for board in case.sample[::10]:
        route = case.solver.solve(board)
        if board not in case.distances:
            assert (route, case.solver.count_routes(board)) == (None, 0)
            continue
        steps = list(map(tuple, route.positions.tolist()))
        costs = [
            {after: cost for _, cost, after in case.plain.moves(before)}[next_board]
            for before, next_board in itertools.pairwise(steps)
        ]
        assert (steps[0], case.distances[steps[-1]], len(costs)) == (board, 0, len(route.moves))
        assert sum(costs) == route.cost == route.lower_bound == case.distances[board]
        assert route.optimal
        for moves in (route, route.moves, str(route)):
            assert case.solver.check(board, moves).optimal
        assert case.solver.count_routes(board) == case.plain.count_routes(board, case.distances)


def test_stats_and_positions(case):
    stats, histogram = case.solver.stats(hardest=2), Counter(case.distances.values())
    assert (stats.histogram, stats.max) == (histogram, max(histogram))
    assert stats.positions == len(case.solver.positions()) == len(case.distances)
    assert stats.mean == pytest.approx(np.mean(list(case.distances.values())))
    assert {case.distances[tuple(board)] for board in stats.hardest} == {stats.max}

    def listed(*arguments, **options):
        return sorted(map(tuple, case.solver.positions(*arguments, **options).tolist()))

    near = sorted(board for board, distance in case.distances.items() if 4 <= distance < 7)
    assert listed(range(4, 7)) == near
    assert listed(6) == [board for board in near if case.distances[board] == 6]
    only = [board for board in near if case.plain.count_routes(board, case.distances) == 1]
    assert listed(range(4, 7), unique=True) == only
    assert listed(1000) == listed(range(0)) == []


def test_scrambles(case):
    def drawn(**options):
        return [case.distances[tuple(it)] for it in case.solver.scramble(50, seed=1, **options)]

    assert len(set(drawn())) > 3
    assert set(drawn(distance=6)) == {6}
    assert max(drawn(walk=1)) <= max(case.plain.costs.values(), default=1)
    assert len(np.unique(case.solver.scramble(1000, distinct=True), axis=0)) == 1000


def test_a_seed_gives_the_command_lines_scrambles(eight):
    boards = eight.scramble(2, seed=1)
    assert boards.dtype == np.uint8
    assert list(map(eight.puzzle.decode, boards)) == ["6 3 2/5 1 7/8 _ 4", "1 3 4/6 2 7/8 5 _"]
    assert (eight.scramble(20) != eight.scramble(20)).any()


def test_estimates(eight):
    boards = eight.scramble(300, seed=2)
    goal_cells = (boards.astype(int) - 1) % 9
    steps = abs(goal_cells // 3 - np.arange(9) // 3) + abs(goal_cells % 3 - np.arange(9) % 3)
    manhattan, exact = (steps * (boards != 0)).sum(axis=1), eight.distances(boards)
    assert (eight.estimates(boards, heuristic="manhattan") == manhattan).all()
    assert (eight.estimates(boards) == exact).all()
    patterns = eight.estimates(boards, heuristic="patterns")
    assert ((manhattan <= patterns) & (patterns <= exact)).all()
    assert eight.estimates(["213/456/78_"]).tolist() == [-1]


def test_a_goal_for_each_row():
    solver, random = Solver("marbles"), np.random.default_rng(1)
    starts, goals = (solver.scramble(60, seed=seed) for seed in (1, 2))
    goals = goals[random.integers(0, 6, 60)]
    tables = [MARBLES.distances(tuple(goal)) for goal in goals.tolist()]
    expected = [table[tuple(start)] for start, table in zip(starts, tables, strict=True)]
    start_texts, goal_texts = (list(map(solver.puzzle.decode, it)) for it in (starts, goals))
    assert solver.distances(starts, goals=goals).tolist() == expected
    assert solver.distances(start_texts, goals=goal_texts).tolist() == expected
    assert solver.distances(map("{} -> {}".format, start_texts, goal_texts)).tolist() == expected
    assert solver.estimates(starts, goals=goals).tolist() == expected
    assert solver.distances(starts, goals=goals[0])[0] == expected[0]
    assert solver.distance(starts[1], goal=goals[1]) == expected[1]
    assert solver.solve(starts[2], goal=goal_texts[2]).cost == expected[2]
    found = solver.optimal_moves(starts, goals=goals)
    for start, table, marks in zip(starts.tolist(), tables, found, strict=True):
        assert set(np.flatnonzero(marks)) == {
            it[0] for it in MARBLES.best_moves(tuple(start), table)
        }


def test_every_form_of_goal(eight, tmp_path):
    (tmp_path / "goal.txt").write_text("1 2 3\n8 _ 4\n7 6 5\n")
    snail = [1, 2, 3, 8, 0, 4, 7, 6, 5]
    for goal in ("snail", "123/8_4/765", snail, tmp_path / "goal.txt", str(tmp_path / "goal.txt")):
        assert Solver("3x3", goal).distance("813/045/276") == 9
    goals = ["home", "snail", "8 1 3/? ? ?/? ? ?"]
    assert eight.distances(["813/045/276"] * 3, goals=goals).tolist() == [-1, 9, 0]


def test_searches_agree_with_a_walk_from_the_goal(searching):
    plain, depths = Plain((4, 3)), {(*range(1, 12), 0): 0}
    for depth in range(1, 15):
        for board in [board for board, known in depths.items() if known == depth - 1]:
            for *_, after in plain.moves(board):
                depths.setdefault(after, depth)
    boards = [board for board, depth in depths.items() if depth < 14][::10]
    assert searching.distances(boards).tolist() == [depths[board] for board in boards]
    for board, marks in zip(boards, searching.optimal_moves(boards), strict=True):
        assert set(np.flatnonzero(marks)) == {it[0] for it in plain.best_moves(board, depths)}
    assert searching.distances([[2, 1, *range(3, 12), 0]]).tolist() == [-1]
    assert not searching.plan().complete


def test_a_quick_route_is_legal_and_bounded(hard):
    board = hard.scramble(seed=1)[0]
    route = hard.solve(board, quick=True, node_limit=100_000)
    assert 0 < route.lower_bound < route.cost == len(route.moves)
    assert not route.optimal
    plain, steps = Plain((5, 5)), list(map(tuple, route.positions.tolist()))
    for before, after in itertools.pairwise(steps):
        assert after in [it[2] for it in plain.moves(before)]
    assert (steps[0], steps[-1]) == (tuple(board), (*range(1, 25), 0))


def test_actions_in_both_conventions(eight):
    boards = eight.scramble(200, seed=3)
    marks = eight.optimal_moves(boards)
    offsets = np.arange(9) - (boards == 0).argmax(axis=1, keepdims=True)
    by_blank = np.stack([(marks & (offsets == it)).any(axis=1) for it in (-3, 3, -1, 1)], axis=1)
    assert eight.puzzle.directions == ("up", "down", "left", "right")
    assert (eight.puzzle.actions(boards, marks, "blank-direction") == by_blank).all()
    by_tile = eight.puzzle.actions(boards, marks, "tile-direction")
    assert (by_tile == by_blank[:, [1, 0, 3, 2]]).all()
    legal = Puzzle("minus-cube").actions("6 7/2 3/5 _/1 4", True, "blank-direction")
    assert legal.tolist() == [False, True, True, False, True, False]
    with pytest.raises(ValueError, match="row 0: directions need a grid with one blank"):
        Puzzle("marbles").actions(["home"], True, "tile-direction")


def test_check(eight):
    start = "123/456/_78"
    verdict = eight.check(start, [7, 5, 5, 8])
    assert verdict
    assert (verdict.optimal, verdict.cost, verdict.optimal_cost) == (False, 4, 2)
    assert (verdict.first_mistake, verdict.better) == (2, "8")
    assert "move 2 (5) loses 2; 8 is better" in str(verdict)
    assert eight.check(start, "L2", notation="tile-direction").optimal
    assert not eight.check(start, "L2", notation="blank-direction").legal
    assert eight.solve(start, notation="blank-direction").moves == ["R", "R"]
    for wrong in ("7", "4 8", "I cannot say", "no path", "7 8\nCost: 1", ""):
        assert not eight.check(start, wrong)
    assert eight.check("213/456/78_", "no path")
    assert [eight.check(start, it).unreadable for it in ("4 8", "Sorry")] == [False, True]
    assert eight.check(start, eight.solve(start).positions).optimal
    assert eight.check(start, "<answer>1. 7\n2. 8</answer>").optimal
    with pytest.raises(ValueError, match="notation="):
        eight.check(start, "RR")
    assert eight.count_routes(start, max_cost=1) == 0
