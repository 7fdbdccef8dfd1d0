"""The probe's entry point: writes `report.json`, `image` and `consulted` into a folder."""

import ast
import json
import marshal
import os
import sys

from . import Json, excuses, hooks, loops, units
from .imports import Importer, locate
from .listing import describe_unit
from .pool import Pool
from .scopes import Outline
from .source import Source, SourceError
from .statements import add_module

# Enough to walk any tree that CPython compiles. Calls between Python functions use no C stack.
RECURSION_LIMIT = 1_000_000


def main(folder: str, path: str, *import_roots: str) -> None:
    consulted: list[str] = []
    try:
        report, image = examine(path, import_roots, consulted)
    except SourceError as error:
        report, image = {"error": error.report}, b""
    with open(os.path.join(folder, "report.json"), "wb") as file:
        file.write(json.dumps(report, separators=(",", ":")).encode())
    with open(os.path.join(folder, "image"), "wb") as file:
        file.write(image)
    with open(os.path.join(folder, "consulted"), "wb") as file:
        file.write(b"".join(os.fsencode(name) + b"\0" for name in consulted))


def examine(path: str, import_roots: tuple[str, ...], consulted: list[str]) -> tuple[Json, bytes]:
    source = Source(path)
    pristine = source.compile()
    # Only now: the default limits are part of what CPython accepts.
    sys.setrecursionlimit(RECURSION_LIMIT)
    sys.set_int_max_str_digits(0)

    tree = source.parse()
    outline = outline_of(tree or ast.Module([], []), path, import_roots, consulted)
    codes = units.collect(pristine, outline)
    marker = hooks.choose_marker(codes)
    if not (tree and rewrite(codes, tree, source, marker)):
        units.number(codes)
        excuses.excuse_all(codes, "its module nests too deeply for CPython to rewrite")

    pool = Pool(marker)
    for unit in codes:
        if unit.is_translated or (unit.parent and unit.parent.is_translated):
            unit.constant = pool.add_code(unit.loaded, unit.name)
    report: Json = {
        "python_minor": sys.version_info.minor,
        "lines": source.lines,
        "warnings": source.warnings,
        "none": pool.add(None),
        "syntax": outline.describe(codes[0].literal_globals(), pool),
        "codes": [describe_unit(unit, pool) for unit in codes],
        "constants": pool.descriptions,
    }
    image = codes[0].loaded, pristine, tuple(pool.values), source.data
    return report, marshal.dumps(image)  # type: ignore[arg-type]


def rewrite(codes: list[units.Unit], tree: ast.Module, source: Source, marker: str) -> bool:
    """Adds the top-level loops to the units, and hooks the bodies, unless the tree is too deep."""
    module = codes[0]
    examiner = excuses.Examiner(module, tree, source)
    module_hooks = hooks.Hooks(module, marker)
    codes[1:1] = loops.separate(module, tree, module_hooks, examiner)
    units.number(codes)
    examiner.assign(codes)
    return module_hooks.install(tree)


def outline_of(
    tree: ast.Module, path: str, import_roots: tuple[str, ...], consulted: list[str]
) -> Outline:
    name, package = locate(path, import_roots)
    outline = Outline()
    module = add_module(outline, tree, package)
    if name:
        outline.modules[name] = module.index
    if import_roots:
        Importer(outline, import_roots, consulted).follow_first_module()
    return outline
