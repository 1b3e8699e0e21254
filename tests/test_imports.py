"""Imports point one way: down these lists."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name

from core import ROOT

STUDIES = {path.parent.name for path in ROOT.glob("core/*/study.py")}
# Parts on one line may not import each other. Any other module of `core` is below them all.
LAYERS = [
    {"pages", "__main__"},
    {"ui", "cli"},
    {"commands"},
    {"studies", "lessons"},
    STUDIES,
    {"study"},
    {"runs"},
    {"charts"},
    {"guide"},
    {"evaluation"},
    {"models"},
    {"nba"},
    {"tables"},
    {"sources", "jobs"},
]
INSIDE_ALLSTARS = [
    *(
        {"api"},
        {"race"},
        {"analysis"},
        {"study"},
        {"reasons", "extras"},
        {"models", "roster"},
        {"uploads"},
    ),
    *({"data", "splitting"}, {"settings"}, {"features"}, {"building"}),
]


def imports_of(source, package):
    """Each as a list of names, such as ["core", "nba", "feed", "load"]."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names += [f"{module}.{alias.name}" for alias in node.names]
    return [name.split(".") for name in names]


def goes_up(layers, own, other):
    def depth(part):
        return next((n for n, layer in enumerate(layers) if part in layer), len(layers))

    return own != other and depth(other) <= depth(own) and depth(other) < len(layers)


def is_wrong(own, other):
    if other[0] != "core":
        return other[0] == "pages" or (other[0] == "streamlit" and own[1] not in ("ui", "pages"))
    if own[1] == other[1] == "allstars":
        return goes_up(INSIDE_ALLSTARS, own[2], other[2])
    return goes_up(LAYERS, own[1], other[1])


def test_wrong_imports_are_seen():
    source = "import streamlit\nfrom ... import games\ndef f():\n from ..race import past"
    found = imports_of(source + "\nfrom ...nba import feed", "core.allstars.building")
    own = ["core", "allstars", "building", "league"]
    assert sorted(is_wrong(own, other) for other in found) == [False, True, True, True]


def test_imports_point_one_way():
    wrong = []
    for path in [ROOT / "app.py", *ROOT.glob("pages/*.py"), *ROOT.glob("core/**/*.py")]:
        parts = path.relative_to(ROOT).with_suffix("").parts
        own = parts if parts[0] == "core" else ("core", "pages")
        imported = imports_of(path.read_text("utf-8"), ".".join(parts[:-1]))
        wrong += [(path.name, ".".join(other)) for other in imported if is_wrong(own, other)]
    assert not wrong


def test_the_all_star_study_has_no_part_outside_the_list():
    parts = {path.stem for path in (ROOT / "core/allstars").glob("[!_]*")}
    assert parts == set().union(*INSIDE_ALLSTARS)


def test_no_two_modules_import_each_other():
    imported = {}
    for path in ROOT.glob("core/**/*.py"):
        parts = path.relative_to(ROOT).with_suffix("").parts
        names = imports_of(path.read_text("utf-8"), ".".join(parts[:-1]))
        imported[parts] = {tuple(module) for name in names for module in (name, name[:-1])}
    assert list(TopologicalSorter(imported).static_order())
