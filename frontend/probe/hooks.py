"""Compiles the module again, with calls of the hooks in runtime/src/hooks.cpp.

Module and class bodies stay bytecode. Each def and lambda that they make passes through a hook,
which is how functions become native, and each top-level loop is offered to others. Only those
bodies are kept from the second compilation.
"""

import ast
import sys
import warnings
from collections import defaultdict, deque
from collections.abc import Hashable
from types import CodeType

from .source import compile_module, has_quoted_annotations
from .units import Role, Unit, nested_codes

MARKER = "\0py2cpp hook"
LAZY_FIELDS = {"type_params"}
ANNOTATION_FIELDS = {"annotation", "returns"}

# The loop's frame stands in for the body's, so a bare `raise` keeps the body out of the traceback.
LOOP_SKELETON = """
if admit(code):
    try:
        run(code)
    except:
        untrace()
        raise
"""


def choose_marker(units: list[Unit]) -> str:
    """The start of each constant that the loader replaces by a hook, and of none of the user's."""
    taken = {value for unit in units for value in unit.code.co_consts if isinstance(value, str)}
    marker = MARKER
    while any(text.startswith(marker) for text in taken):
        marker += "'"
    return marker


class Hooks:
    def __init__(self, module: Unit, marker: str) -> None:
        self.module = module
        self.marker = marker
        self.loops: dict[ast.AST, Unit] = {}
        self.loop_codes: dict[str, CodeType] = {}  # By the constants that stand for them.
        is_eager = sys.version_info < (3, 14) and not has_quoted_annotations(module.code)
        self.skipped_fields = LAZY_FIELDS if is_eager else LAZY_FIELDS | ANNOTATION_FIELDS

    def install(self, tree: ast.Module) -> bool:
        """Rewrites the tree and sets each unit's `loaded`. Fails if the tree is too deep."""
        self._rewrite(tree)
        try:
            with warnings.catch_warnings(action="ignore"):
                hooked = compile_module(tree)
        except RecursionError:
            return False
        graft(self.module, hooked)
        constants = [
            self.loop_codes.get(value, value) if isinstance(value, str) else value
            for value in self.module.loaded.co_consts
        ]
        self.module.loaded = self.module.loaded.replace(co_consts=tuple(constants))
        return True

    def entry_of(self, loop: ast.stmt) -> ast.stmt:
        """The statement that the loop's own code starts with."""
        call = ast.Expr(ast.Call(ast.Constant(f"{self.marker} enter"), [], []))
        return ast.fix_missing_locations(ast.copy_location(call, loop))

    def _rewrite(self, node: ast.AST) -> ast.AST:
        if type(node).__name__ == "TypeAlias":
            return node
        self._rewrite_children(node)
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.decorator_list.append(self._hook_at(node))
        elif isinstance(node, ast.Lambda):
            return ast.copy_location(ast.Call(self._hook_at(node), [node], []), node)
        elif isinstance(node, ast.stmt) and node in self.loops:
            return self._offer(node, self.loops[node])
        return node

    def _offer(self, statement: ast.stmt, loop: Unit) -> ast.stmt:
        """Under a tracer the statement runs as it stands, and no other line is seen to run."""
        code = f"{self.marker} loop {len(self.loop_codes)}"
        self.loop_codes[code] = loop.code
        (offer,) = ast.parse(LOOP_SKELETON).body
        assert isinstance(offer, ast.If)
        for node in ast.walk(offer):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                node.func = ast.Constant(f"{self.marker} {node.func.id}")
                node.args = [ast.Constant(code) for _ in node.args]
        for node in ast.walk(offer):
            if isinstance(node, ast.stmt | ast.expr | ast.excepthandler):
                node.lineno = node.end_lineno = loop.entry_line
                node.col_offset = node.end_col_offset = 0
        offer.orelse = [statement]
        return offer

    def _rewrite_children(self, node: ast.AST) -> None:
        for field, value in ast.iter_fields(node):
            if field in self.skipped_fields:
                continue
            if isinstance(value, ast.AST):
                setattr(node, field, self._rewrite(value))
            elif isinstance(value, list):
                value[:] = [self._rewrite(x) if isinstance(x, ast.AST) else x for x in value]

    def _hook_at(self, node: ast.AST) -> ast.Constant:
        """A definition's first line is its first decorator's, so the hook takes its position."""
        return ast.copy_location(ast.Constant(self.marker), node)


def with_marker(hooked: CodeType, marker: str) -> CodeType:
    """The bytecode back end calls StopIteration for the hook, as no source has such a constant."""

    def replace(value: object) -> object:
        if isinstance(value, CodeType):
            return with_marker(value, marker)
        return marker if value is StopIteration else value

    return hooked.replace(co_consts=tuple(map(replace, hooked.co_consts)))


def graft(unit: Unit, hooked: CodeType) -> None:
    if identity_of(hooked) != identity_of(unit.code):
        raise AssertionError(f"the hooks changed {unit.name}")
    if unit.role is Role.LAZY:
        return
    # CPython keeps the first constant even if it is dead code, and the marker may take its place.
    # 3.11 keeps all dead code that comes before a live constant, such as a hook.
    codes = nested_codes(hooked)[: len(unit.children)]
    children = unit.children[1:] if len(unit.children) > len(codes) else unit.children
    for child, code in zip(children, codes, strict=True):
        graft(child, code)
    if unit.role is not Role.FUNCTION and not unit.is_compiled:
        unit.loaded = hooked.replace(co_consts=shared_constants(unit.code, hooked, children))


def identity_of(code: CodeType) -> Hashable:
    return code.co_qualname, code.co_firstlineno, code.co_flags, code.co_freevars


def shared_constants(
    pristine: CodeType, hooked: CodeType, children: list[Unit]
) -> tuple[object, ...]:
    """Swaps the hooked code's constants for the first compilation's, which functions share."""
    originals: defaultdict[Hashable, deque[object]] = defaultdict(deque)
    originals[CodeType] += [child.loaded for child in children]
    for value in pristine.co_consts:
        if not isinstance(value, CodeType):
            originals[key_of(value)].append(value)
    return tuple(
        matches.popleft() if (matches := originals[key_of(value)]) else value
        for value in hooked.co_consts
    )


def key_of(value: object) -> Hashable:
    """Tells apart constants that are equal but not interchangeable, such as 0, 0.0 and -0.0."""
    if isinstance(value, CodeType):
        return CodeType
    if isinstance(value, tuple | frozenset):
        return type(value)([key_of(item) for item in value])
    return type(value), repr(value) if isinstance(value, float | complex | slice) else value
