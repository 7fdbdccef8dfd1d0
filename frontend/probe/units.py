"""Lists a module's code objects, names them, and decides which of them get compiled."""

from __future__ import annotations

import dis
import enum
import functools
import itertools
from collections import Counter
from types import CodeType

from .scopes import Outline, Scope

FLAGS = {name: bit for bit, name in dis.COMPILER_FLAG_NAMES.items()}
COMPREHENSIONS = {"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"}


class Role(enum.Enum):
    BODY = enum.auto()  # Of a module or a class, or the type parameters around a class.
    FUNCTION = enum.auto()  # A def or a lambda.
    LOOP = enum.auto()  # A statement of the module's body, compiled apart. See loops.py.
    HELPER = enum.auto()  # A comprehension, or the type parameters around a def.
    LAZY = enum.auto()  # Annotations, type aliases and bounds, which are evaluated on demand.


class Unit:
    """A code object, and its place in the module."""

    def __init__(self, code: CodeType, parent: Unit | None, scope: Scope | None) -> None:
        self.code = code
        self.parent = parent
        self.scope = scope
        self.children: list[Unit] = []
        self.index = 0
        self.name = code.co_qualname
        self.role = Role.BODY
        self.excuse = ""
        # What the image holds in its place: the same code, or its hooked form.
        self.loaded = code
        self.constant = -1
        self.first_line = code.co_firstlineno
        self.header = scope.header if scope else range(0)
        self.entry_line = 0  # Of a loop: the first that a tracer sees.

    @property
    def is_compiled(self) -> bool:
        if self.role is Role.HELPER:
            return self.parent is not None and self.parent.is_translated
        return self.role in (Role.FUNCTION, Role.LOOP)

    @property
    def is_translated(self) -> bool:
        return self.is_compiled and not self.excuse

    @functools.cached_property
    def instructions(self) -> list[dis.Instruction]:
        return list(dis.get_instructions(self.code))

    def has_flag(self, name: str) -> bool:
        return bool(self.code.co_flags & FLAGS[name])

    def literal_globals(self) -> dict[str, int]:
        """The very int objects that this module body stores straight from its constants."""
        steps = (step for step in self.instructions if step.opname != "EXTENDED_ARG")
        return {
            store.argval: load.argval
            for load, store in itertools.pairwise(steps)
            if (load.opname, store.opname) == ("LOAD_CONST", "STORE_NAME")
            and type(load.argval) is int
        }


def nested_codes(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]


def collect(body: CodeType, outline: Outline) -> list[Unit]:
    """Gives the module's units, parents first."""
    units: list[Unit] = []
    pending = [Unit(body, None, outline.scopes[0])]
    while pending:
        units.append(unit := pending.pop())
        add_children(unit, outline)
        pending += reversed(unit.children)
    return units


def number(units: list[Unit]) -> None:
    """Gives each unit its index, and a name that no other has."""
    uses: Counter[str] = Counter()
    for index, unit in enumerate(units):
        unit.index = index
        uses[unit.name] += 1
        if uses[unit.name] > 1:
            unit.name += f"#{uses[unit.name]}"
        if unit.scope:
            unit.scope.code = index


def add_children(unit: Unit, outline: Outline) -> None:
    codes = nested_codes(unit.code)
    # Lazy code can share the name and line of a definition, and then comes before it.
    last = {(code.co_name, code.co_firstlineno): code for code in codes}
    for code in codes:
        key = code.co_name, code.co_firstlineno
        scope = outline.definitions.get(key) if last[key] is code else None
        child = Unit(code, unit, scope if scope is not unit.scope else None)
        child.role = role_of(child)
        unit.children.append(child)


def role_of(unit: Unit) -> Role:
    name = unit.code.co_name
    if not unit.has_flag("OPTIMIZED"):
        return Role.BODY
    if name in COMPREHENSIONS:
        return Role.HELPER
    if name.startswith("<generic parameters of "):
        has_class = any(not code.co_flags & FLAGS["OPTIMIZED"] for code in nested_codes(unit.code))
        return Role.BODY if has_class else Role.HELPER
    return Role.FUNCTION if unit.scope or name == "<lambda>" else Role.LAZY
