"""Threads, worker processes, Ctrl-C, limits and panics."""

import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest

from slidebase import GaveUpError, Puzzle, Solver, _native
from slidebase._progress import Bar
from slidebase._rows import Chunk

inherited = []


def label(boards, solver=None):
    return (solver or inherited[0]).distances(boards).tolist()


def give_up_soon(solver):
    with suppress(GaveUpError):
        solver.distance(solver.scramble(seed=1)[0], time_limit=0.5)


def test_threads_share_a_solver(searching):
    parts = searching.scramble(80, seed=1).reshape(8, 10, -1)
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(searching.distances, parts))
    assert np.array_equal(found, searching.distances(parts))


def test_python_runs_during_a_search(hard):
    search, turns = threading.Thread(target=give_up_soon, args=[hard]), 0
    search.start()
    while search.is_alive():
        time.sleep(0.001)
        turns += 1
    assert turns > 20


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_solver_travels_to_workers(searching, method):
    boards = searching.scramble(20, seed=2)
    expected = label(boards, searching)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.starmap_async(label, [(boards, searching)] * 2).get(60) == [expected] * 2


@pytest.mark.skipif(sys.platform == "win32", reason="no fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_fork_while_another_thread_is_building(tmp_path):
    inherited[:] = [Solver("4x4", db_dir=tmp_path)]
    boards = inherited[0].scramble(5, seed=1, walk=60)
    with ThreadPoolExecutor(1) as threads:
        first_use = threads.submit(inherited[0].estimates, boards)
        while not first_use.done() and not any(tmp_path.iterdir()):
            time.sleep(0.001)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert pool.apply_async(label, [boards]).get(60) == label(boards)


def test_a_pickle_needs_neither_the_file_nor_the_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ring.toml").write_text("size = [4, 1]\nwrap = true\nhome = 'ABC_'")
    solver = Solver("ring.toml", "_ABC", "databases")
    things = [solver, solver.solve("ABC_"), solver.puzzle.decode("home"), GaveUpError("no", 3)]
    pickled = pickle.dumps(things)
    (tmp_path / "ring.toml").unlink()
    monkeypatch.chdir(tmp_path.parent)
    copy, route, position, error = pickle.loads(pickled)
    assert (copy.puzzle.name, copy.goal, copy.db_dir) == ("ring", "_ABC", tmp_path / "databases")
    assert copy.distance(position) == route.cost == 3
    assert (str(error), error.lower_bound) == ("no", 3)


def test_giving_up_is_an_error_with_a_bound(hard):
    board = hard.scramble(seed=1)[0]
    least = hard.estimates(board, heuristic="manhattan")
    for method in (
        hard.distance,
        hard.solve,
        hard.count_routes,
        hard.distances,
        hard.optimal_moves,
    ):
        for limit in ({"node_limit": 1000}, {"time_limit": 0.01}):
            with pytest.raises(GaveUpError, match="at least") as caught:
                method(board, **limit)
            assert caught.value.lower_bound >= least


def test_giving_up_loses_no_other_answer(hard):
    near, far = hard.scramble(seed=1, walk=5)[0], hard.scramble(seed=1)[0]
    with pytest.raises(GaveUpError, match=r"^row 1: gave up") as caught:
        hard.distances([near, far, near], node_limit=10_000)
    assert caught.value.partial.tolist() == [5, None, 5]
    for unmasked in (np.asarray(caught.value.partial), caught.value.partial.filled()):
        assert unmasked.tolist() == [5, -(2**63), 5]
    with pytest.raises(GaveUpError) as caught:
        hard.optimal_moves([near, far], node_limit=10_000)
    assert caught.value.partial.tolist() == [hard.optimal_moves(near).tolist(), [None] * 25]
    assert np.asarray(caught.value.partial)[1].all()
    with pytest.raises(ValueError, match="gave up"):
        hard.puzzle.actions([near, far], np.asarray(caught.value.partial), "blank-direction")
    with pytest.raises(ValueError, match="masked rows"):
        hard.puzzle.actions([near, far], caught.value.partial, "blank-direction")
    with pytest.raises(GaveUpError, match=r"^legal, and reaches the goal") as caught:
        hard.check(far, hard.solve(far, quick=True, node_limit=100_000), node_limit=1000)
    assert (caught.value.partial.correct, caught.value.partial.optimal_cost) == (True, None)
    assert caught.value.partial.optimal is None
    assert caught.value.upper_bound == caught.value.partial.cost


INTERRUPTED = """
import signal
# A job in the background starts with Ctrl-C ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
import sys, time, numpy, slidebase
hard, eight = slidebase.Solver("5x5", db_dir=sys.argv[1]), slidebase.Solver("3x3")
boards = hard.scramble(100, seed=1)
try:
    {call}
except KeyboardInterrupt:
    used = time.process_time()
    time.sleep(0.3)
    print(time.process_time() - used < 0.1, eight.distance("867254301"))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="no signal for one process")
@pytest.mark.parametrize(
    ("call", "progress"),
    [
        ("slidebase.Solver('4x4', None, sys.argv[2], threads=1).build()", "building, depth"),
        ("hard.solve(boards[0])", "nodes"),
        ("hard.solve(boards[0], quick=True, time_limit=1000)", " s"),
        ("hard.distances(boards)", "0 of 100 rows"),
        ("eight.optimal_moves(numpy.broadcast_to(eight.scramble(), (10**8, 9)))", "rows"),
        ("hard.scramble(10**6, walk=10_000)", "rows"),
        ("hard.scramble(walk=10**15)", " s"),
        ("eight.audit(lambda row: time.sleep(1e-4) or 0)", "of 181,440 rows"),
    ],
)
def test_long_work_shows_progress_and_ctrl_c_stops_it(hard, tmp_path, call, progress):
    command = [sys.executable, "-c", INTERRUPTED.format(call=call), hard.db_dir, tmp_path]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as child:
        try:
            assert any(progress in line for line in child.stderr if line.startswith("slidebase: "))
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=20)[0] == "True 31\n"
        finally:
            child.kill()
    assert not list(tmp_path.glob("*.part"))


def test_progress_can_be_turned_off(hard, capsys):
    quiet = Solver("5x5", db_dir=hard.db_dir, progress=False)
    quiet.solve(quiet.scramble(seed=1)[0], quick=True, time_limit=0.8)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("size", [2, 100])
def test_a_panic_is_an_ordinary_exception(eight, size):
    eight.distance("home")
    too_short = Chunk(0, size, Puzzle("3x3").encode("home").tobytes())
    with pytest.raises(RuntimeError, match="a bug in slidebase"):
        _native.distances(eight._session, too_short, (None, None), Bar(False))
    assert eight.distance("867254301") == 31
