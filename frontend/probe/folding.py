"""Evaluates arithmetic on ints, to learn how large a global's value is."""

import ast
import operator
from collections.abc import Callable, Mapping

MOST_BITS = 4096

UNARY: dict[type[ast.unaryop], Callable[[int], int]] = {
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Invert: operator.invert,
}
BINARY: dict[type[ast.operator], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
}


def fold(node: ast.expr, known: Mapping[str, int]) -> int | None:
    match node:
        case ast.Constant(value) if type(value) is int:
            return value
        case ast.Name(name):
            return known.get(name)
        case ast.UnaryOp(op, operand) if type(op) in UNARY:
            number = fold(operand, known)
            return None if number is None else UNARY[type(op)](number)
        case ast.BinOp(left, op, right) if type(op) in BINARY:
            return apply(op, fold(left, known), fold(right, known))
    return None


def apply(op: ast.operator, left: int | None, right: int | None) -> int | None:
    if left is None or right is None or max(left.bit_length(), right.bit_length()) > MOST_BITS:
        return None
    if isinstance(op, ast.Pow | ast.LShift | ast.RShift) and not 0 <= right <= MOST_BITS:
        return None
    if isinstance(op, ast.FloorDiv | ast.Mod) and right == 0:
        return None
    return BINARY[type(op)](left, right)
