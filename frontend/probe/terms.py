"""Outlines expressions as frontend::Term values."""

import ast
import warnings
from collections.abc import Iterable, Mapping

from . import Json
from .folding import fold
from .pool import kind_of

DEEPEST = 16
LONGEST_RECORD = 16
UNKNOWN: Json = {"form": "unknown"}


def term(form: str, text: str = "", operands: Iterable[Json] = ()) -> Json:
    result: Json = {"form": form}
    if text:
        result["text"] = text
    if items := list(operands):
        result["operands"] = items
    return result


def literal(value: object) -> Json:
    return term("literal", str(value) if isinstance(value, bool) else "") | {"type": kind_of(value)}


def mangle(name: str, class_name: str) -> str:
    owner = class_name.lstrip("_")
    return (
        f"_{owner}{name}" if owner and name.startswith("__") and not name.endswith("__") else name
    )


class TermWriter:
    """Writes the expressions of one scope."""

    def __init__(self, class_name: str, ints: Mapping[str, int]) -> None:
        self.class_name = class_name
        self.ints = ints
        self.depth = 0
        self.reads_quotes = False
        self.loop_variables: set[str] = set()

    def annotation(self, node: ast.expr) -> Json:
        outer, self.reads_quotes = self.reads_quotes, True
        result = self.value(node)
        self.reads_quotes = outer
        return result

    def value(self, node: ast.expr) -> Json:
        if self.depth == DEEPEST:
            return UNKNOWN
        self.depth += 1
        result = self._simple(node) or self._compound(node) or self._display(node) or UNKNOWN
        self.depth -= 1
        return result

    def arguments(self, positional: list[ast.expr], keywords: list[ast.keyword]) -> list[Json]:
        named = [term("keyword", item.arg or "", [self.value(item.value)]) for item in keywords]
        return [*map(self.value, positional), *named]

    def _simple(self, node: ast.expr) -> Json | None:
        match node:
            case ast.Constant(str(text)) if self.reads_quotes:
                return self._quoted(text)
            case ast.Constant(value):
                return term("ellipsis") if value is ... else literal(value)
            case ast.JoinedStr():
                return literal("")
            case ast.Name(name) if name not in self.loop_variables:
                return term("name", mangle(name, self.class_name))
            case ast.BinOp() | ast.UnaryOp() if (number := fold(node, self.ints)) is not None:
                return literal(number)
        return None

    def _compound(self, node: ast.expr) -> Json | None:
        match node:
            case ast.Attribute(owner, name):
                return term("attribute", mangle(name, self.class_name), [self.value(owner)])
            case ast.Subscript(owner, index):
                indexes = index.elts if isinstance(index, ast.Tuple) else [index]
                return term("subscript", "", [self.value(owner), *map(self.annotation, indexes)])
            case ast.Call(callee, positional, keywords):
                return term("call", "", [self.value(callee), *self.arguments(positional, keywords)])
            case ast.BinOp(left, op, right):
                return term("operator", type(op).__name__, [self.value(left), self.value(right)])
            case ast.UnaryOp(unary, operand):
                return term("operator", type(unary).__name__, [self.value(operand)])
        return None

    def _display(self, node: ast.expr) -> Json | None:
        match node:
            case ast.Tuple(items):
                is_open = any(isinstance(item, ast.Starred) for item in items)
                if is_open or len(items) > LONGEST_RECORD:
                    return term("tuple", "", self._distinct(items))
                return term("record", "", map(self.value, items))
            case ast.List(items) | ast.Set(items):
                return term(type(node).__name__.lower(), "", self._distinct(items))
            case ast.Dict(keys, values):
                pairs = [
                    ast.Tuple([key, value]) if key else ast.Starred(value)
                    for key, value in zip(keys, values, strict=True)
                ]
                return term("dict", "", self._distinct(pairs))
            case ast.ListComp(item, loops):
                return self._comprehension("list", item, loops)
            case ast.SetComp(item, loops):
                return self._comprehension("set", item, loops)
            case ast.DictComp(key, ast.expr() as value, loops):
                return self._comprehension("dict", ast.Tuple([key, value]), loops)
        return None

    def _distinct(self, items: Iterable[ast.expr]) -> Iterable[Json]:
        return {repr(item): item for item in map(self.value, items)}.values()

    def _comprehension(self, form: str, item: ast.expr, loops: list[ast.comprehension]) -> Json:
        outer, ints = self.loop_variables, self.ints
        self.loop_variables, self.ints = outer.union(*map(loop_names, loops)), {}
        result = term(form, "", [self.value(item)])
        self.loop_variables, self.ints = outer, ints
        return result

    def _quoted(self, text: str) -> Json:
        try:
            with warnings.catch_warnings(action="ignore"):
                inner = ast.parse(f"({text}\n)", mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return term("quoted", "", [UNKNOWN])
        return term("quoted", "", [self.value(inner)])


def loop_names(loop: ast.comprehension) -> list[str]:
    return [node.id for node in ast.walk(loop.target) if isinstance(node, ast.Name)]
