"""The probe's entry point: reads `source` in a folder, and writes its report and image there."""

import ast
import json
import marshal
import os
import sys
from collections.abc import Callable
from types import CodeType

from . import Json, excuses, hooks, loops, units
from .imports import Importer, locate
from .listing import describe_unit, describe_whole_unit
from .pool import Pool
from .scopes import Outline
from .source import Source, SourceError
from .statements import add_module

# Enough to walk any tree that CPython compiles. Calls between Python functions use no C stack.
RECURSION_LIMIT = 1_000_000
PYC_HEADER_SIZE = 16


def main(folder: str, stage: str, path: str, *import_roots: str) -> None:
    consulted: list[str] = []
    try:
        source = Source(read(folder, "source"))
        code = source.compile()
        # Only now: the default limits are part of what CPython accepts.
        sys.setrecursionlimit(RECURSION_LIMIT)
        sys.set_int_max_str_digits(0)
        tree = source.parse()
        outline = outline_of(tree or ast.Module([], []), path, import_roots, folder, consulted)
        if stage == "frontend":
            report, image = examine_whole(source, code, outline)
        else:
            report, image = examine(source, code, tree, outline, rewritten_bodies(folder))
    except SourceError as error:
        report, image = {"error": error.report}, b""
    write(folder, "report.json", json.dumps(report, separators=(",", ":")).encode())
    write(folder, "image", image)
    write(folder, "consulted", b"".join(os.fsencode(name) + b"\0" for name in consulted))


def read(folder: str, name: str) -> bytes:
    with open(os.path.join(folder, name), "rb") as file:
        return file.read()


def write(folder: str, name: str, data: bytes) -> None:
    with open(os.path.join(folder, name), "wb") as file:
        file.write(data)


def rewritten_bodies(folder: str) -> list[CodeType]:
    """What was made from changed IR, to stand in for the source's code: pristine, then hooked."""
    files = (read(folder, name) for name in ("pristine.pyc", "hooked.pyc"))
    return [marshal.loads(data[PYC_HEADER_SIZE:]) for data in files if data]


def examine_whole(source: Source, code: CodeType, outline: Outline) -> tuple[Json, bytes]:
    codes = units.collect(code, outline)
    units.number(codes)
    pool = Pool(None)
    for unit in codes:
        unit.constant = pool.add_code(unit.code, unit.name)
    return describe(source, outline, codes, pool, describe_whole_unit), source.data


def examine(
    source: Source,
    code: CodeType,
    tree: ast.Module | None,
    outline: Outline,
    rewritten: list[CodeType],
) -> tuple[Json, bytes]:
    pristine = rewritten[0] if rewritten else code
    codes = units.collect(pristine, outline)
    marker = hooks.choose_marker(codes)
    if tree and rewritten:
        units.number(codes)
        excuses.Examiner(codes[0], tree, source).assign(codes)
        hooks.graft(codes[0], hooks.with_marker(rewritten[1], marker))
    elif not (tree and rewrite(codes, tree, source, marker)):
        units.number(codes)
        excuses.excuse_all(codes, "its module nests too deeply for CPython to rewrite")

    pool = Pool(marker)
    for unit in codes:
        if unit.is_translated or (unit.parent and unit.parent.is_translated):
            unit.constant = pool.add_code(unit.loaded, unit.name)
    report = describe(source, outline, codes, pool, describe_unit)
    image = codes[0].loaded, pristine, tuple(pool.values), source.data
    return report, marshal.dumps(image)  # type: ignore[arg-type]


def describe(
    source: Source,
    outline: Outline,
    codes: list[units.Unit],
    pool: Pool,
    describe_code: Callable[[units.Unit, Pool], Json],
) -> Json:
    return {
        "python_minor": sys.version_info.minor,
        "lines": source.lines,
        "warnings": source.warnings,
        "none": pool.add(None),
        "syntax": outline.describe(codes[0].literal_globals(), pool),
        "codes": [describe_code(unit, pool) for unit in codes],
        "constants": pool.descriptions,
    }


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
    tree: ast.Module, path: str, import_roots: tuple[str, ...], stubs: str, consulted: list[str]
) -> Outline:
    name, package = locate(path, import_roots)
    outline = Outline()
    module = add_module(outline, tree, package)
    if name:
        outline.modules[name] = module.index
    if import_roots:
        Importer(outline, import_roots, stubs, consulted).follow_first_module()
    return outline
