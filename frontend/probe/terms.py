"""Outlines expressions as frontend::Term values."""

import ast
import warnings
from collections.abc import Iterable, Iterator, Mapping

from . import Json
from .folding import fold
from .pool import kind_of

DEEPEST = 16
LONGEST_RECORD = 16
MOST_LOCALS = 4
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


def item_of(iterable: Json, index: int | None = None) -> Json:
    return (
        UNKNOWN
        if iterable is UNKNOWN
        else term("item", "" if index is None else str(index), [iterable])
    )


def unpack(target: ast.expr, value: Json) -> Iterator[tuple[ast.expr, Json]]:
    """Each target within the target, and what it is given."""
    if isinstance(target, ast.Tuple | ast.List):
        has_star = any(isinstance(part, ast.Starred) for part in target.elts)
        for index, part in enumerate(target.elts):
            yield from unpack(part, item_of(value, None if has_star else index))
    else:
        yield target, value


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
        # What stands for each name that a comprehension or a function binds for itself.
        self.locals: dict[str, Json] = {}

    def annotation(self, node: ast.expr) -> Json:
        outer, self.reads_quotes = self.reads_quotes, True
        result = self.value(node)
        self.reads_quotes = outer
        return result

    def value(self, node: ast.expr) -> Json:
        if self.depth == DEEPEST:
            return UNKNOWN
        self.depth += 1
        result = self._simple(node) or self._compound(node) or self._operator(node)
        result = result or self._display(node) or UNKNOWN
        self.depth -= 1
        return result

    def value_among(self, node: ast.expr, own: Mapping[str, Json]) -> Json:
        outer, self.locals = self.locals, {**self.locals, **own}
        result = self.value(node)
        self.locals = outer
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
            case ast.Name(name):
                return self.locals.get(name) or term("name", mangle(name, self.class_name))
            case ast.BinOp() | ast.UnaryOp() if (number := fold(node, self.ints)) is not None:
                return literal(number)
        return None

    def _compound(self, node: ast.expr) -> Json | None:
        match node:
            case ast.Attribute(owner, name):
                return term("attribute", mangle(name, self.class_name), [self.value(owner)])
            case ast.Subscript(owner, ast.Slice()):
                return term("slice", "", [self.value(owner)])
            case ast.Subscript(owner, index):
                indexes = index.elts if isinstance(index, ast.Tuple) else [index]
                number = fold(index, {})
                text = str(number) if number is not None and abs(number) <= LONGEST_RECORD else ""
                return term("subscript", text, [self.value(owner), *map(self.annotation, indexes)])
            case ast.Call(callee, positional, keywords):
                text = "*" if any(isinstance(item, ast.Starred) for item in positional) else ""
                return term(
                    "call", text, [self.value(callee), *self.arguments(positional, keywords)]
                )
            case ast.NamedExpr(_, value):
                return self.value(value)
        return None

    def _operator(self, node: ast.expr) -> Json | None:
        match node:
            case ast.BinOp(base, ast.Pow(), ast.Constant(2 | 3 as power)) if type(power) is int:
                return term("operator", "Square", [self.value(base)])
            case ast.BinOp(left, op, right):
                return term("operator", type(op).__name__, [self.value(left), self.value(right)])
            case ast.UnaryOp(unary, operand):
                return term("operator", type(unary).__name__, [self.value(operand)])
            case ast.Compare(_, [ast.Is() | ast.IsNot() | ast.In() | ast.NotIn()]):
                return term("operator", "Not", [UNKNOWN])
            case ast.Compare(left, _, [right, *_]):
                return term("operator", "Compare", [self.value(left), self.value(right)])
            case ast.IfExp(_, chosen, otherwise):
                return term("either", "", [self.value(chosen), self.value(otherwise)])
            case ast.BoolOp(_, choices):
                return term("either", "", self._distinct(choices))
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
            case ast.GeneratorExp(item, loops):
                return self._comprehension("generator", item, loops)
            case ast.SetComp(item, loops):
                return self._comprehension("set", item, loops)
            case ast.DictComp(key, ast.expr() as value, loops):
                return self._comprehension("dict", ast.Tuple([key, value]), loops)
        return None

    def _distinct(self, items: Iterable[ast.expr]) -> Iterable[Json]:
        return {repr(item): item for item in map(self.value, items)}.values()

    def _comprehension(self, form: str, item: ast.expr, loops: list[ast.comprehension]) -> Json:
        outer, ints = self.locals, self.ints
        self.ints = {}
        for loop in loops:
            # Each use of a variable copies its term, so a long chain of them is not followed.
            each = item_of(self.value(loop.iter)) if len(self.locals) < MOST_LOCALS else UNKNOWN
            self.locals = self.locals | dict.fromkeys(loop_names(loop), UNKNOWN)
            for target, value in unpack(loop.target, each):
                if isinstance(target, ast.Name):
                    self.locals[target.id] = value
        result = term(form, "", [self.value(item)])
        self.locals, self.ints = outer, ints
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
