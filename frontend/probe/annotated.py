"""Spells out what the annotated assignments of a top-level loop do.

Left as they are, they would have the loop's own code set up the module's annotations afresh.
"""

import ast
import sys

from .source import has_quoted_annotations
from .units import Unit

CONDITIONAL_ANNOTATIONS = "__conditional_annotations__"
NOT_MODULE_STATEMENTS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.expr


class InseparableError(Exception):
    """The statement is dead, or CPython would compile it differently outside its module."""


class AnnotationWriter(ast.NodeTransformer):
    def __init__(self, module: Unit) -> None:
        self.module = module
        self.is_quoted = has_quoted_annotations(module.code)
        self.is_eager = sys.version_info < (3, 14) and not self.is_quoted

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        if isinstance(node, ast.AnnAssign):
            steps = [ast.Assign([node.target], node.value)] if node.value else []
            written = [*steps, *self._annotate(node)]
            return [ast.fix_missing_locations(ast.copy_location(x, node)) for x in written]
        return node if isinstance(node, NOT_MODULE_STATEMENTS) else self.generic_visit(node)

    def _annotate(self, node: ast.AnnAssign) -> list[ast.stmt]:
        if not (node.simple and isinstance(node.target, ast.Name)):
            if not node.value:
                raise InseparableError
            return [ast.Expr(node.annotation)] if self.is_eager else []
        if self.is_eager:
            return [store_annotation(node.target.id, node.annotation)]
        if self.is_quoted:
            text = self._constant_beside("__annotations__", node, -1)
            return [store_annotation(node.target.id, text)]
        number = self._constant_beside(CONDITIONAL_ANNOTATIONS, node, +1)
        add = ast.Attribute(ast.Name(CONDITIONAL_ANNOTATIONS, ast.Load()), "add", ast.Load())
        return [ast.Expr(ast.Call(add, [number], []))]

    def _constant_beside(self, name: str, node: ast.AnnAssign, side: int) -> ast.Constant:
        """What the module's own code for the statement loads just before or after the name."""
        place = node.lineno, node.end_lineno, node.col_offset, node.end_col_offset
        steps = [step for step in self.module.instructions if step.opname != "EXTENDED_ARG"]
        found = [
            steps[index + side]
            for index, step in enumerate(steps)
            if step.positions == place and (step.opname, step.argval) == ("LOAD_NAME", name)
        ]
        if len(found) != 1:
            raise InseparableError
        return ast.Constant(found[0].argval)


def store_annotation(name: str, value: ast.expr) -> ast.stmt:
    table = ast.Name("__annotations__", ast.Load())
    return ast.Assign([ast.Subscript(table, ast.Constant(name), ast.Store())], value)
