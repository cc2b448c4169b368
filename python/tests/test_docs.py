"""The manual's recipes, the docstrings' examples and the pictures."""

import doctest
import importlib.metadata
import inspect
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

import slidebase

PYTHON = Path(__file__).parents[1]
DOCS = {
    "manual": (PYTHON.parent / "docs" / "python.md").read_text(encoding="utf-8"),
    "readme": (PYTHON / "README.md").read_text(encoding="utf-8"),
    "package": slidebase.__doc__,
    "Puzzle": slidebase.Puzzle.__doc__,
    "actions": slidebase.Puzzle.actions.__doc__,
}


@pytest.mark.parametrize("name", DOCS)
def test_the_examples_print_what_they_say(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = DOCS[name].replace("```", ""), {"Puzzle": slidebase.Puzzle}
    examples = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert results.attempted > 0
    assert results.failed == 0


def test_the_manual_names_everything_public():
    members = [name for it in (slidebase.Solver, slidebase.Puzzle) for name in vars(it)]
    public = {name for name in members + slidebase.__all__ if not name.startswith("_")}
    assert public - set(re.findall(r"\w+", DOCS["manual"])) == set()


def test_help_shows_signatures_as_they_are_written():
    assert "positions: 'Boards'," in str(inspect.signature(slidebase.Solver.distances))


def texts(thing):
    return [it.text for it in ElementTree.fromstring(thing._repr_svg_()).findall(".//{*}text")]


def test_positions_and_routes_draw_themselves(eight):
    assert texts(eight.puzzle.decode([8, 6, 7, 2, 5, 4, 3, 0, 1])) == list("86725431")
    route = eight.solve("123/456/_78", notation="tile-direction")
    captions = [text for text in texts(route) if " " in text]
    assert captions == ["1. move L", "2. move L", "goal, at cost 2"]
    assert "<b>&" in texts(slidebase.Puzzle.from_toml("name = '<b>&'\nsize = [2, 1]\nhome = 'A_'"))


def test_the_wheel_carries_its_dependencies_licences():
    notices = importlib.metadata.distribution("slidebase").read_text("licenses/LICENSE-THIRD-PARTY")
    assert re.search(r"  pyo3 \d", notices)
