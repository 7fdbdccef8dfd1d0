"""Gives each loop of a module's body a code object of its own, so that it can be compiled.

That code is the loop as a module by itself: its names are globals, and it is called <module>.
"""

import ast
import copy
import dis
import sys
import warnings
from collections.abc import Iterator
from types import CodeType

from .annotated import AnnotationWriter, InseparableError
from .excuses import Examiner
from .hooks import Hooks, key_of
from .source import compile_module
from .units import Role, Unit

LOOPS = ast.For, ast.While
COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp
SIMPLE_STATEMENTS = ast.Assign, ast.AnnAssign, ast.AugAssign, ast.Expr
SCOPES = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda
GUARDS = ast.With, ast.Try, ast.TryStar

# A larger statement is a table of data, which takes longer to compile than to interpret.
MOST_NODES = 300
# CPython allows 20 nested blocks. A `try` takes up to three, and the hooks add one.
MOST_GUARDS = 5


def separate(module: Unit, tree: ast.Module, hooks: Hooks, examiner: Examiner) -> list[Unit]:
    """Makes a unit of each loop, which adopts the code inside it, and tells the hooks of it."""
    loops = []
    separator = Separator(module, tree, hooks)
    for statement, guards in candidates(tree, 0):
        try:
            loop = separator.unit_of(statement)
        except (InseparableError, SyntaxError, RecursionError):
            continue
        loop.excuse = excuse_of(statement, guards) or examiner.excuse_of(loop)
        if not loop.excuse:
            for child in loop.children:
                child.parent = loop
            hooks.loops[statement] = loop
        if not loop.excuse or isinstance(statement, LOOPS):
            loops.append(loop)
    return loops


def candidates(node: ast.AST, guards: int) -> Iterator[tuple[ast.stmt, int]]:
    """The outermost statements that loop, each with the number of `try` and `with` around it."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, LOOPS):
            yield child, guards
        elif isinstance(child, SIMPLE_STATEMENTS):
            parts = list(walk_scope(child))
            if len(parts) <= MOST_NODES and any(isinstance(x, COMPREHENSIONS) for x in parts):
                yield child, guards
        elif not isinstance(child, (*SCOPES, ast.expr)):
            added = len(child.items) if isinstance(child, ast.With) else isinstance(child, GUARDS)
            yield from candidates(child, guards + added)


def walk_scope(node: ast.AST) -> Iterator[ast.AST]:
    """As ast.walk, but not into definitions."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        if not isinstance(node, SCOPES):
            pending += ast.iter_child_nodes(node)


def excuse_of(statement: ast.stmt, guards: int) -> str:
    if guards > MOST_GUARDS:
        return "it is inside too many `try` and `with` blocks"
    for node in walk_scope(statement):
        if isinstance(node, ast.alias) and node.name == "*":
            return "it has an `import *`"
        if isinstance(node, ast.alias) and guards and sys.version_info >= (3, 15):
            return "the block around it decides whether its imports can be lazy"
    return ""


class Separator:
    def __init__(self, module: Unit, tree: ast.Module, hooks: Hooks) -> None:
        self.module = module
        self.hooks = hooks
        self.children = {child.code: child for child in module.children}
        self.constants = {key_of(value): value for value in module.code.co_consts}
        statements = (node for node in walk_statements(tree) if isinstance(node, ast.alias))
        self.imported = {(name.asname or name.name).partition(".")[0] for name in statements}

    def unit_of(self, statement: ast.stmt) -> Unit:
        alone = ast.Module([copy.deepcopy(statement)], [])
        AnnotationWriter(self.module).generic_visit(alone)
        body = alone.body
        code = self._compile([self.hooks.entry_of(statement), *body], statement)
        loop = Unit(code, self.module, None)
        loop.code = loop.loaded = code.replace(co_consts=tuple(self._shared_constants(loop)))
        loop.role = Role.LOOP
        loop.name = f"<loop at line {statement.lineno}>"
        loop.first_line = statement.lineno
        loop.header = range(statement.lineno, header_end(statement))
        loop.entry_line = first_line_run(self._compile(body, None)) or statement.lineno
        return loop

    def _compile(self, body: list[ast.stmt], statement: ast.stmt | None) -> CodeType:
        if statement:
            body = [*self._dead_imports(statement), *body]
        with warnings.catch_warnings(action="ignore"):
            return compile_module(ast.Module(body, []), like=self.module.code)

    def _dead_imports(self, statement: ast.stmt) -> Iterator[ast.stmt]:
        """A call of a method compiles differently if the module imports the name before the dot."""
        used = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
        if names := sorted(used & self.imported):
            dead = ast.If(ast.Constant(False), [ast.Import([ast.alias(x) for x in names])], [])
            yield ast.fix_missing_locations(ast.copy_location(dead, statement))

    def _shared_constants(self, loop: Unit) -> Iterator[object]:
        """The module's own objects, so that there is one of each function's code."""
        loaded = {step.arg for step in loop.instructions if step.opcode in dis.hasconst}
        for index, value in enumerate(loop.code.co_consts):
            if not isinstance(value, CodeType):
                shared = self.constants.get(key_of(value), value)
                yield shared if shared == value else value  # Each NaN is its own object.
            elif index not in loaded:
                yield None
            elif child := self.children.get(value):
                loop.children.append(child)
                yield child.code
            else:
                raise InseparableError


def walk_statements(node: ast.AST) -> Iterator[ast.AST]:
    """As walk_scope, but not into expressions either, of which a table has very many."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, (*SCOPES, ast.expr)):
            yield child
            yield from walk_statements(child)


def header_end(statement: ast.stmt) -> int:
    if isinstance(statement, LOOPS):
        return max(statement.lineno + 1, statement.body[0].lineno)
    return (statement.end_lineno or statement.lineno) + 1


def first_line_run(code: CodeType) -> int | None:
    steps = iter(dis.get_instructions(code))
    next(step for step in steps if step.opname == "RESUME")
    positions = next(steps).positions
    return positions.lineno if positions else None
