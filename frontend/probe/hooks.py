"""Compiles the module again with each def, lambda and class passed through the loader's hook.

Module and class bodies stay bytecode, and the hook is how the functions that they make become
native. Only those bodies are kept from the second compilation.
"""

import __future__

import ast
import sys
import warnings
from collections import defaultdict, deque
from collections.abc import Hashable
from types import CodeType

from .source import compile_module
from .units import Role, Unit, nested_codes

MARKER = "\0py2cpp hook"
LAZY_FIELDS = {"type_params"}
ANNOTATION_FIELDS = {"annotation", "returns"}


def choose_marker(units: list[Unit]) -> str:
    """The constant that the loader replaces by its hook. It is none of the user's."""
    taken = {value for unit in units for value in unit.code.co_consts if isinstance(value, str)}
    marker = MARKER
    while marker in taken:
        marker += "'"
    return marker


def install(module: Unit, tree: ast.Module, marker: str) -> bool:
    """Rewrites the tree and sets each unit's `loaded`. Fails if the tree is too deep to compile."""
    is_quoted = module.code.co_flags & __future__.annotations.compiler_flag
    is_eager = sys.version_info < (3, 14) and not is_quoted
    Hooker(marker, LAZY_FIELDS if is_eager else LAZY_FIELDS | ANNOTATION_FIELDS).rewrite(tree)
    try:
        with warnings.catch_warnings(action="ignore"):
            hooked = compile_module(tree)
    except RecursionError:
        return False
    graft(module, hooked)
    return True


class Hooker:
    def __init__(self, marker: str, skipped_fields: set[str]) -> None:
        self.marker = marker
        self.skipped_fields = skipped_fields

    def rewrite(self, node: ast.AST) -> ast.AST:
        if type(node).__name__ == "TypeAlias":
            return node
        self._rewrite_children(node)
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            node.decorator_list.append(self._hook_at(node))
        elif isinstance(node, ast.Lambda):
            return ast.copy_location(ast.Call(self._hook_at(node), [node], []), node)
        return node

    def _rewrite_children(self, node: ast.AST) -> None:
        for field, value in ast.iter_fields(node):
            if field in self.skipped_fields:
                continue
            if isinstance(value, ast.AST):
                setattr(node, field, self.rewrite(value))
            elif isinstance(value, list):
                value[:] = [self.rewrite(x) if isinstance(x, ast.AST) else x for x in value]

    def _hook_at(self, node: ast.AST) -> ast.Constant:
        """A definition's first line is its first decorator's, so the hook takes its position."""
        return ast.copy_location(ast.Constant(self.marker), node)


def graft(unit: Unit, hooked: CodeType) -> None:
    if identity_of(hooked) != identity_of(unit.code):
        raise AssertionError(f"the hooks changed {unit.name}")
    if unit.role is Role.LAZY:
        return
    # CPython keeps the first constant even if it is dead code, and the marker may take its place.
    codes = nested_codes(hooked)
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
