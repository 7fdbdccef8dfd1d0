"""Reads the listing that listing.cpp writes, and writes a .pyc file for this interpreter."""

import ast
import dis
import importlib.util
import itertools
import json
import marshal
import math
import opcode
import os
import sys
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any, NamedTuple

FLAGS = {name: bit for bit, name in dis.COMPILER_FLAG_NAMES.items()}
KINDS = 0, FLAGS["GENERATOR"], FLAGS["COROUTINE"], FLAGS["ASYNC_GENERATOR"]
DOCSTRING_FLAG = FLAGS.get("HAS_DOCSTRING", 0)
LAST_OF_BLOCK = {"RETURN_VALUE", "RAISE_VARARGS", "RERAISE", "JUMP_FORWARD"}
NAMED_CONSTANTS = {
    "inf": math.inf,
    "nan": math.nan,
    "Ellipsis": ...,
    "StopIteration": StopIteration,
}
MAKERS: dict[str, Callable[..., object]] = {
    "complex": complex,
    "frozenset": frozenset,
    "slice": slice,
}


class Instruction(NamedTuple):
    opname: str
    argument: int
    target: int  # An index, or -1.
    handler: list[int]  # Its index or -1, the depth that it keeps, and whether it wants the offset.
    position: list[int]  # As in co_positions, with 0 for no line and -1 for no column.

    @property
    def goes_back(self) -> bool:
        return self.opname.startswith("JUMP_BACKWARD")


def opcode_of(name: str) -> int:
    if name not in dis.opmap:
        sys.exit(f"Python 3.{sys.version_info.minor} has no {name}")
    return dis.opmap[name]


def cache_size(name: str) -> int:
    sizes = opcode._inline_cache_entries  # type: ignore[attr-defined]
    return int(sizes.get(name, 0) if sys.version_info >= (3, 13) else sizes[opcode_of(name)])


def encode(instructions: list[Instruction]) -> list[bytes]:
    """A jump's size depends on its length, and so on other jumps: they grow until all fit."""
    encoded = [encode_one(each.opname, each.argument) for each in instructions]
    jumps = [(index, each) for index, each in enumerate(instructions) if each.target >= 0]
    offsets: list[int] = []
    while offsets != (offsets := offsets_of(encoded)):
        for index, jump in jumps:
            encoded[index] = encode_one(jump.opname, abs(offsets[jump.target] - offsets[index + 1]))
    return encoded


def encode_one(name: str, argument: int) -> bytes:
    *high, low = argument.to_bytes(max(1, (argument.bit_length() + 7) // 8))
    prefix = b"".join(bytes((dis.EXTENDED_ARG, byte)) for byte in high)
    return prefix + bytes((opcode_of(name), low)) + bytes(2 * cache_size(name))


def offsets_of(encoded: list[bytes]) -> list[int]:
    """In two-byte units, with one more for the end."""
    return list(itertools.accumulate((len(each) // 2 for each in encoded), initial=0))


def stack_size(instructions: list[Instruction], is_generator: bool) -> int:
    """Also checks, by the interpreter's own rules, that all paths agree on each depth."""
    depths: dict[int, int] = {}
    # These versions do not count the value that starts a generator.
    pending = [(0, int(is_generator and sys.version_info < (3, 13)))]
    while pending:
        index, depth = pending.pop()
        if index not in depths:
            pending += successors(instructions[index], index, depth)
        if depths.setdefault(index, depth) != depth or depth < 0:
            sys.exit(f"the stack is uneven at line {instructions[index].position[0]}")
    return max(depths.values())


def successors(instruction: Instruction, index: int, depth: int) -> Iterator[tuple[int, int]]:
    code = opcode_of(instruction.opname)
    has_argument = code >= dis.HAVE_ARGUMENT or sys.version_info >= (3, 13)
    argument = instruction.argument if has_argument else None
    handler, kept, wants_offset = instruction.handler
    if handler >= 0:
        yield handler, kept + wants_offset + 1
    if instruction.target >= 0:
        yield instruction.target, depth + dis.stack_effect(code, argument, jump=True)
    if instruction.opname not in LAST_OF_BLOCK and not instruction.goes_back:
        yield index + 1, depth + dis.stack_effect(code, argument, jump=False)


def six_bit_groups(number: int) -> list[int]:
    """The lowest first."""
    return [number >> shift & 63 for shift in range(0, max(1, number.bit_length()), 6)]


def continued(groups: list[int]) -> list[int]:
    return [group | 64 for group in groups[:-1]] + groups[-1:]


def exception_table(instructions: list[Instruction], offsets: list[int]) -> bytes:
    table = bytearray()
    start = 0
    for (handler, depth, wants_offset), run in itertools.groupby(x.handler for x in instructions):
        end = start + len(list(run))
        if handler >= 0:
            size = offsets[end] - offsets[start]
            fields = offsets[start], size, offsets[handler], 2 * depth + wants_offset
            first, *rest = (x for field in fields for x in continued(six_bit_groups(field)[::-1]))
            table += bytes((first | 128, *rest))
        start = end
    return bytes(table)


def line_table(instructions: list[Instruction], encoded: list[bytes], previous_line: int) -> bytes:
    """Uses three forms of entry: with no place, with only a line, and with everything."""
    no_place, only_line, everything, most_units = 15, 13, 14, 8
    table = bytearray()
    for instruction, data in zip(instructions, encoded, strict=True):
        line, end_line, column, end_column = instruction.position
        for left in range(len(data) // 2, 0, -most_units):
            form, fields = no_place, []
            if line > 0:
                step, previous_line = line - previous_line, line
                form, fields = only_line, [2 * abs(step) + (step < 0)]
            if line > 0 and column >= 0 and end_line >= line:
                form, fields = everything, [*fields, end_line - line, column + 1, end_column + 1]
            table.append(128 | form << 3 | min(left, most_units) - 1)
            table += bytes(x for field in fields for x in continued(six_bit_groups(field)))
    return bytes(table)


class Assembler:
    def __init__(self, listing: dict[str, Any]) -> None:
        self.literals = listing["constants"]
        self.file_name = os.fsdecode(bytes.fromhex(listing["file_name"]))
        self.functions = {function["constant"]: function for function in listing["functions"]}
        self.constants: dict[int, object] = {}
        self.shared: dict[bytes, object] = {}

    def constant(self, index: int) -> Any:
        if index not in self.constants:
            self.constants[index] = self._make_constant(index)
        return self.constants[index]

    def _make_constant(self, index: int) -> object:
        if index in self.functions:
            return self.code(self.functions[index])
        text, is_name = self.literals[index]
        try:
            return self._share(text) if is_name else self._value(ast.parse(text, mode="eval").body)
        except (SyntaxError, TypeError, ValueError):
            sys.exit(f"constant {index} is not a literal: {text:.60}")

    def _value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value):
                return self._share(value)
            case ast.Name("nan"):
                return float("nan")
            case ast.Name(name) if name in NAMED_CONSTANTS:
                return NAMED_CONSTANTS[name]
            case ast.UnaryOp(ast.USub(), operand):
                return self._share(-self._value(operand))
            case ast.Tuple(items):
                return self._share(tuple(map(self._value, items)))
            case ast.Call(ast.Name(name), [ast.List(items)], []) if name == "frozenset":
                return frozenset(map(self._value, items))
            case ast.Call(ast.Name(name), arguments, []) if name in MAKERS:
                return MAKERS[name](*map(self._value, arguments))
        raise ValueError

    def _share(self, value: Any) -> object:
        """As CPython does, makes one object of equal constants, also inside tuples."""
        if value != value:
            return value
        key = repr([*map(id, value)]).encode() if type(value) is tuple else marshal.dumps(value, 2)
        return self.shared.setdefault(key, value)

    def code(self, function: dict[str, Any]) -> CodeType:
        instructions = [Instruction(*row) for row in function["instructions"]]
        encoded = encode(instructions)
        flags = function["flags"] & ~(sum(KINDS) | DOCSTRING_FLAG) | KINDS[function["kind"]]
        stars = bool(flags & FLAGS["VARARGS"]) + bool(flags & FLAGS["VARKEYWORDS"])
        return CodeType(
            function["parameters"] - function["keyword_only"] - stars,
            function["positional_only"],
            function["keyword_only"],
            len(function["variables"]),
            stack_size(instructions, is_generator=function["kind"] != 0),
            flags | (DOCSTRING_FLAG if function["has_docstring"] else 0),
            b"".join(encoded),
            tuple(map(self.constant, function["constants"])),
            tuple(map(self.constant, function["names"])),
            tuple(function["variables"]),
            self.file_name,
            function["qualified_name"].rpartition(".")[2],
            function["qualified_name"],
            function["line"],
            line_table(instructions, encoded, function["line"]),
            exception_table(instructions, offsets_of(encoded)),
            tuple(function["free"]),
            tuple(function["cells"]),
        )


def main() -> None:
    sys.setrecursionlimit(10_000)  # Functions nest as deeply as CPython lets them.
    listing = json.load(sys.stdin.buffer)
    try:
        body = marshal.dumps(Assembler(listing).code(listing["functions"][0]))
    except (OverflowError, RecursionError, SystemError, TypeError, ValueError) as error:
        sys.exit(f"CPython refuses the code: {error}")
    sys.stdout.buffer.write(importlib.util.MAGIC_NUMBER + bytes(12) + body)


if __name__ == "__main__":
    main()
