"""Finds the functions that have to keep their bytecode, and says why."""

import ast
import re

from .source import Source
from .units import Role, Unit

SKIP_COMMENT = re.compile(r"#\s*py2cpp:\s*skip\b")

ALWAYS = {"locals", "breakpoint", "inspect.currentframe", "inspect.stack", "pdb.set_trace"}
WITHOUT_ARGUMENTS = {"vars", "dir"}
WITHOUT_NAMESPACES = {"eval", "exec"}
GET_FRAME = "sys._getframe"
READERS = ALWAYS | WITHOUT_ARGUMENTS | WITHOUT_NAMESPACES | {GET_FRAME}
GLOBAL_LOADS = {"LOAD_GLOBAL", "LOAD_NAME"}

End = tuple[int | None, int | None]


class Examiner:
    def __init__(self, module: Unit, tree: ast.Module, source: Source) -> None:
        self.reads = FrameReads(tree, module)
        self.skipped = skipped_lines(source)

    def assign(self, units: list[Unit]) -> None:
        for unit in units:
            if unit.is_compiled and not unit.excuse:
                unit.excuse = self.excuse_of(unit)

    def excuse_of(self, unit: Unit) -> str:
        if not self.skipped.isdisjoint(unit.header):
            return "it is marked `# py2cpp: skip`"
        if reader := self.reads.first_in(unit):
            return f"it reads its own frame with {reader}()"
        return inherited_excuse(unit)


def excuse_all(units: list[Unit], excuse: str) -> None:
    for unit in units:
        # Without a tree, a def cannot be told from lazy code.
        if unit.role is Role.LAZY and unit.code.co_name != "__annotate__":
            unit.role = Role.FUNCTION
        if unit.is_compiled:
            unit.excuse = excuse


def inherited_excuse(unit: Unit) -> str:
    """What bytecode makes without passing it through the hook stays bytecode."""
    excuse = ""
    while unit.parent:
        unit = unit.parent
        if unit.role is Role.LAZY:
            excuse = "it is inside an annotation or a type that is evaluated on demand"
        elif unit.excuse:
            excuse = f"it is inside {unit.name}, which keeps its bytecode"
    return excuse


def skipped_lines(source: Source) -> set[int]:
    if not SKIP_COMMENT.search(source.text):
        return set()
    return {line for line, text in source.trailing_comments().items() if SKIP_COMMENT.search(text)}


class FrameReads:
    """The expressions that look at the running frame.

    The tree shows their arguments. The bytecode, matched by where they end, shows which code
    object each is in, whether it is dead, and whether a local hides the builtin.
    """

    def __init__(self, tree: ast.Module, module: Unit) -> None:
        self.builtin_loads: dict[End, str] = {}
        self.calls: dict[End, str] = {}
        self.aliases: dict[str, str] = {}
        self.globals = set(module.scope.bindings if module.scope else ())
        nodes = list(ast.walk(tree))
        for node in nodes:
            self._note_alias(node)
        calls = {node.func: node for node in nodes if isinstance(node, ast.Call)}
        for node in nodes:
            if isinstance(node, ast.Name | ast.Attribute):
                self._note_use(node, calls.get(node))

    def first_in(self, unit: Unit) -> str | None:
        for step in unit.instructions:
            end = (
                (step.positions.end_lineno, step.positions.end_col_offset)
                if step.positions
                else (None, None)
            )
            if step.opname in GLOBAL_LOADS and self.builtin_loads.get(end) == step.argval:
                return self.builtin_loads[end]
            if step.opname.startswith("CALL") and end in self.calls:
                return self.calls[end]
        return None

    def _note_alias(self, node: ast.AST) -> None:
        match node:
            case ast.Import(names):
                for alias in names:
                    self._add_alias(alias.asname or alias.name, alias.name)
            case ast.ImportFrom(str(module), [ast.alias("*")], 0):
                for reader in READERS:
                    if reader.startswith(f"{module}."):
                        self._add_alias(reader.partition(".")[2], reader)
            case ast.ImportFrom(str(module), names, 0):
                for alias in names:
                    self._add_alias(alias.asname or alias.name, f"{module}.{alias.name}")
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                ast.Name(name), _, ast.expr() as value
            ):
                self._add_alias(name, self._meaning(value))

    def _add_alias(self, name: str, meaning: str) -> None:
        meaning = meaning.removeprefix("builtins.")
        if meaning in READERS or meaning in ("builtins", "inspect", "pdb", "sys"):
            self.aliases[name] = meaning

    def _meaning(self, node: ast.expr) -> str:
        match node:
            case ast.Name(name):
                return self.aliases.get(name, "" if name in self.globals else name)
            case ast.Attribute(_, "_getframe"):
                return GET_FRAME
            case ast.Attribute(ast.Name(owner), name) if owner in self.aliases:
                return f"{self.aliases[owner]}.{name}".removeprefix("builtins.")
        return ""

    def _note_use(self, node: ast.Name | ast.Attribute, call: ast.Call | None) -> None:
        reader = self._meaning(node)
        if reader not in READERS or not reads_frame(reader, call):
            return
        if isinstance(node, ast.Name) and node.id not in self.aliases:
            self.builtin_loads[node.end_lineno, node.end_col_offset] = reader
        elif call:
            self.calls[call.end_lineno, call.end_col_offset] = reader


def reads_frame(reader: str, call: ast.Call | None) -> bool:
    if reader in ALWAYS:
        return True
    if call is None:  # As in map(vars, objects) and map(eval, texts).
        return reader not in WITHOUT_ARGUMENTS
    arguments = [node for node in call.args if not isinstance(node, ast.Starred)]
    if reader in WITHOUT_ARGUMENTS:
        return not arguments
    if reader in WITHOUT_NAMESPACES:
        named = [keyword.value for keyword in call.keywords if keyword.arg in ("globals", "locals")]
        namespaces = arguments[1:] + named
        return all(isinstance(node, ast.Constant) and node.value is None for node in namespaces)
    return not (arguments and isinstance(arguments[0], ast.Constant) and arguments[0].value)
