"""Rewrites a benchmark's annotations, to measure what missing and false ones cost."""

import ast
from collections.abc import Callable

Rewrite = Callable[[ast.Module], None]
OPPOSITES = {"int": "float", "float": "int"}


def rewritten(source: bytes, rewrite: Rewrite) -> str:
    module = ast.parse(source)
    rewrite(module)
    return ast.unparse(ast.fix_missing_locations(module))


def strip(module: ast.Module) -> None:
    Stripper().visit(module)


def swap(module: ast.Module) -> None:
    for node in ast.walk(module):
        annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
        for part in ast.walk(annotation) if annotation else ():
            if isinstance(part, ast.Name):
                part.id = OPPOSITES.get(part.id, part.id)


class Stripper(ast.NodeTransformer):
    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return ast.Assign([node.target], node.value) if node.value else ast.Pass()

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        """Dataclasses and named tuples find their fields by the annotations, so some must stay."""
        for statement in node.body:
            if isinstance(statement, ast.AnnAssign):
                statement.annotation = ast.Name("object")
            else:
                self.visit(statement)
        return node
