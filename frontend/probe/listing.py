"""Describes a code object as a frontend::Code: its slots, instructions and exception table."""

import dis
import sys
from types import CodeType

from . import Json
from .pool import Pool
from .units import Role, Unit

KINDS = {"GENERATOR": "generator", "COROUTINE": "coroutine", "ASYNC_GENERATOR": "async_generator"}
JUMPS = frozenset(dis.hasjrel)
CONSTANT_LOADS = frozenset(dis.hasconst)
NAME_USES = frozenset(dis.hasname)


def describe_unit(unit: Unit, pool: Pool) -> Json:
    code = unit.code
    stars = unit.has_flag("VARARGS") + unit.has_flag("VARKEYWORDS")
    return {
        "name": unit.name,
        "constant": unit.constant,
        "parent": unit.parent.index if unit.parent else -1,
        "scope": unit.scope.index if unit.scope else -1,
        "first_line": unit.first_line,
        "lines": sorted({line for _, _, line in code.co_lines() if line}),
        "is_compiled": unit.is_compiled,
        "excuse": unit.excuse,
        "kind": next((kind for flag, kind in KINDS.items() if unit.has_flag(flag)), "plain"),
        "flags": code.co_flags,
        "parameter_count": code.co_argcount + code.co_kwonlyargcount + stars,
        "positional_only_count": code.co_posonlyargcount,
        "keyword_only_count": code.co_kwonlyargcount,
        "has_star_args": unit.has_flag("VARARGS"),
        "has_star_keywords": unit.has_flag("VARKEYWORDS"),
        "slots": slots_of(code),
        "instructions": instructions_of(unit, pool) if unit.is_translated else [],
        "protected_ranges": protected_ranges_of(code) if unit.is_translated else [],
    }


def describe_whole_unit(unit: Unit, pool: Pool) -> Json:
    """With all that it takes to make the code object again, whether or not it becomes C++."""
    code = unit.code
    return describe_unit(unit, pool) | {
        "is_compiled": True,
        "plain_slot_count": len(code.co_varnames),
        "docstring": pool.add(code.co_consts[0]) if has_docstring(unit) else None,
        "instructions": instructions_of(unit, pool),
        "spans": [span_of(step) for step in unit.instructions if step.opname != "EXTENDED_ARG"],
        "protected_ranges": protected_ranges_of(code),
    }


def has_docstring(unit: Unit) -> bool:
    if sys.version_info >= (3, 14):
        return unit.has_flag("HAS_DOCSTRING")
    return unit.role is Role.FUNCTION and isinstance(next(iter(unit.code.co_consts), None), str)


def span_of(step: dis.Instruction) -> tuple[int, int, int]:
    """The fields of an ir::Span."""
    match step.positions:
        case (int(line), int(end_line), int(column), int(end_column)) if line > 0:
            return column, end_line, end_column
    return -1, 0, 0


def slots_of(code: CodeType) -> list[Json]:
    """In the frame's order, where a parameter that is also a cell has one slot."""
    cells = set(code.co_cellvars)
    own = dict.fromkeys(code.co_varnames + code.co_cellvars)
    slots: list[Json] = [
        {"name": name, "kind": "cell" if name in cells else "plain"} for name in own
    ]
    return slots + [{"name": name, "kind": "free"} for name in code.co_freevars]


def instructions_of(unit: Unit, pool: Pool) -> list[object]:
    """Rows with the fields of a frontend::RawInstruction, in order."""
    codes = {id(child.code): child.constant for child in unit.children}
    rows: list[object] = []
    prefix = 0
    for step in unit.instructions:
        if step.opname == "EXTENDED_ARG":
            prefix += 2
            continue
        line = (step.positions and step.positions.lineno) or 0
        target = step.argval if step.opcode in JUMPS else -1
        constant = constant_of(step, unit.code, codes, pool)
        rows.append(
            (step.opname, step.arg or 0, step.offset - prefix, step.offset, line, target, constant)
        )
        prefix = 0
    return rows


def constant_of(step: dis.Instruction, code: CodeType, codes: dict[int, int], pool: Pool) -> int:
    if step.opcode in CONSTANT_LOADS:
        value = code.co_consts[step.arg or 0]
        return codes[id(value)] if isinstance(value, CodeType) else pool.add(value)
    if step.opcode in NAME_USES or step.opname == "LOAD_SMALL_INT":
        return pool.add(step.argval)
    # The other common constants are builtins, which cannot be marshalled.
    if step.opname == "LOAD_COMMON_CONSTANT" and isinstance(step.argval, int | str | None):
        return pool.add(step.argval)
    return -1


def protected_ranges_of(code: CodeType) -> list[Json]:
    entries = dis.Bytecode(code).exception_entries  # type: ignore[attr-defined]
    return [
        {"start": start, "end": end, "target": target, "depth": depth, "wants_offset": lasti}
        for start, end, target, depth, lasti in entries
    ]
