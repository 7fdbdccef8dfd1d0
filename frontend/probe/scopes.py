"""The outline of a module: its scopes and what each binds, which become a frontend::Syntax."""

from __future__ import annotations

import builtins

from . import Json
from .pool import Pool
from .terms import TermWriter, mangle

# CPython keeps one object for each of these, however it is computed.
CACHED_INTS = range(-5, 257)


class Scope:
    def __init__(self, form: str, index: int, parent: Scope | None, class_name: str) -> None:
        self.form = form
        self.index = index
        self.parent = parent
        self.module: Scope = parent.module if parent else self
        self.code = -1
        self.header = range(0)  # The lines of a definition, up to its body.
        self.bindings: dict[str, list[Json]] = {}
        self.additions: dict[str, list[Json]] = {}
        self.declared_global: set[str] = set()
        self.locals: dict[str, Json] | None = None  # See TermWriter. None if not all are known.
        self.star_imports: list[str] = []
        self.receiver = ""
        self.stores: list[Json] = []
        self.certain_stores: set[str] = set()
        self.details: Json = {}
        self.ints: dict[str, int] = {}
        self.terms = TermWriter(class_name, self.ints)

    def mangle(self, name: str) -> str:
        return mangle(name, self.terms.class_name)

    def bind(self, name: str, form: str, **details: object) -> None:
        name = self.mangle(name)
        owner = self
        if self.parent and name in self.declared_global:
            owner, form = self.module, "rebinding"
            details = {"value": details["rebound"]} if "rebound" in details else {}
        owner.bindings.setdefault(name, []).append({"form": form, **details})
        owner.ints.pop(name, None)

    def annotated_names(self) -> list[str]:
        return [name for name, (first, *_) in self.bindings.items() if first.get("annotation")]

    def describe(self) -> Json:
        return self.details | {
            "form": self.form,
            "parent": self.parent.index if self.parent else -1,
            "code": self.code,
            "bindings": self.bindings,
            "annotated_names": self.annotated_names() if self.form == "class" else [],
            "additions": self.additions,
            "star_imports": self.star_imports,
            "receiver": self.mangle(self.receiver),
            "stores": self.stores,
        }


class Outline:
    def __init__(self) -> None:
        self.scopes: list[Scope] = []
        self.modules: dict[str, int] = {}
        self.direct_calls: dict[str, dict[str, str]] = {}
        # The first module's defs and classes, by their code's name and first line.
        self.definitions: dict[tuple[str, int], Scope] = {}

    def add_scope(self, form: str, parent: Scope | None, class_name: str) -> Scope:
        self.scopes.append(Scope(form, len(self.scopes), parent, class_name))
        return self.scopes[-1]

    def describe(self, literals: dict[str, int], pool: Pool) -> Json:
        """`literals` are the objects that the module body stores, which guards compare with."""
        module = self.scopes[0]
        for name, value in module.ints.items():
            binding = module.bindings[name][-1]
            is_literal = literals.get(name) == value
            if (name.isupper() or "annotation" in binding) and (is_literal or value in CACHED_INTS):
                binding["constant"] = pool.add(literals[name] if is_literal else value)
        return {
            "scopes": [scope.describe() for scope in self.scopes],
            "modules": self.modules,
            "direct_calls": self.direct_calls,
            "builtins": sorted(name for name in dir(builtins) if not name.startswith("_")),
        }
