"""Steps, children, batches, levels, metrics and blocks."""

import pickle

import numpy as np
import pytest

import slidebase

WAYS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def moved(row, width, action):
    """The blank goes up, down, left or right, if it can."""
    row, blank = list(row), list(row).index(0)
    y, x = blank // width + WAYS[action][0], blank % width + WAYS[action][1]
    if 0 <= x < width and 0 <= y < len(row) // width:
        row[blank], row[y * width + x] = row[y * width + x], 0
    return row


@pytest.mark.parametrize("name", ["3x3", "4x4", "5x2"])
@pytest.mark.parametrize("heuristic", [None, "manhattan", "linear-conflict"])
def test_steps_and_children_agree_with_the_rules(name, heuristic):
    solver = slidebase.Solver(name)
    boards, width = solver.scramble(150, seed=1), solver.puzzle.shape[1]
    children = solver.children(boards, heuristic=heuristic)
    for action in range(4):
        expected = [moved(row, width, action) for row in boards]
        actions = np.full(len(boards), action)
        assert solver.puzzle.step(boards, actions, "blank-direction").tolist() == expected
        assert solver.puzzle.step(boards, action ^ 1, "tile-direction").tolist() == expected
        assert children.positions[:, action].tolist() == expected
    assert (children.legal == (children.positions != boards[:, None]).any(axis=-1)).all()
    assert (children.estimates == solver.estimates(children.positions, heuristic=heuristic)).all()


@pytest.mark.parametrize("actions", [4, -1, 256, 1.0, [0, 1]])
def test_a_bad_action_is_refused(actions):
    with pytest.raises(ValueError, match="actions must"):
        slidebase.Puzzle("2x2").step([1, 2, 0, 3], actions, "blank-direction")


@pytest.mark.parametrize(("name", "metric"), [("marbles", None), ("3x3", "mtm"), ("klotski", None)])
def test_the_best_child_is_one_move_nearer(name, metric):
    solver = pickle.loads(pickle.dumps(slidebase.Solver(name, metric=metric)))
    boards = solver.scramble(20, distance=range(5, 15), seed=2)
    children = solver.children(boards)
    totals = np.where(children.legal, children.costs + children.estimates, 10_000)
    assert (totals.min(axis=1) == solver.distances(boards)).all()


def test_metrics_and_blocks():
    assert slidebase.Solver("3x3", metric="mtm").stats().max == 24
    assert slidebase.Solver("klotski", metric="step").distance("home") == 116
    assert slidebase.Solver("klotski").stats(reachable_from="home").positions == 25_955
    rush_hour = slidebase.Solver("rush-hour")
    card = rush_hour.puzzle.encode("ooBooxooBoooAABooooooooooooooooooooo")
    assert card[12:15].tolist() == [1, 1, 2]
    assert rush_hour.solve(card).moves == ["B+3", "A+4"]
    with pytest.raises(ValueError, match="broken"):
        rush_hour.distance(np.where(np.arange(36) == 8, 0, card))
    with pytest.raises(ValueError, match="wraps"):
        slidebase.Solver("marbles", metric="mtm")


def test_levels_are_solved_and_checked_in_batches():
    solver = slidebase.Solver("4x4", patterns="1-4/5-8/9-12/13-15")
    boards = solver.scramble(24, distance=range(1, 25), seed=1)
    routes = solver.solve_all(boards)
    assert [route.cost for route in routes] == list(range(1, 25))
    hasty = solver.solve_all(boards, algorithm="idastar", weight=1.5, notation="tile-direction")
    assert all(route.cost <= 1.5 * best.cost for route, best in zip(hasty, routes, strict=True))
    assert all(route.generated >= route.expanded > 0 for route in hasty)
    answers = [*map(str, hasty[:-2]), "U9", "hello"]
    verdicts = solver.check_all(boards, answers, notation="tile-direction")
    assert [bool(it) for it in verdicts] == [True] * 22 + [False] * 2
    assert [it.unreadable for it in verdicts] == [False] * 23 + [True]
    assert all(solver.check_all(boards, routes))


def test_a_batch_that_gives_up_keeps_the_rest():
    solver = slidebase.Solver("4x4", patterns="1-4/5-8/9-12/13-15")
    boards = [solver.scramble(walk=4, seed=1)[0], solver.scramble(seed=1)[0]]
    with pytest.raises(slidebase.GaveUpError, match="row 1") as caught:
        solver.solve_all(boards, node_limit=100)
    assert caught.value.partial[0].cost == 4
    with pytest.raises(slidebase.GaveUpError, match="distance 90") as caught:
        solver.scramble(2, distance=range(3, 91), node_limit=1000)
    assert solver.distances(caught.value.partial).tolist() == [3]
