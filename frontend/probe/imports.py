"""Outlines the modules under the import roots that the first module's types depend on.

They are parsed, never imported. One that cannot be read only costs predictions.
"""

import os
import re
import sys
from collections.abc import Iterator, Sequence

from .scopes import Outline, Scope
from .source import Source
from .statements import add_module

Path = tuple[str, ...]  # The parts of a dotted name.

# Where a module may be, in the order that type checkers look.
FILE_ENDINGS = ("/__init__.pyi", "/__init__.py", ".pyi", ".py")
# The preloader goes by the names in these, not by their source.
KNOWN_MODULES = sys.stdlib_module_names | {"numpy", "py2cpp_types", "typing_extensions"}
# In the stub of a header: a function's name, and the IR's type for the ways to call it.
DIRECT_CALLS = re.compile(r"^# py2cpp: (\S+) (.*\S)", re.MULTILINE)


def locate(file: str, roots: Sequence[str]) -> tuple[str, str]:
    """Gives the file's module name and its package's, as seen from the outermost root."""
    paths = [os.path.relpath(os.path.splitext(file)[0], root).split(os.sep) for root in roots]
    importable = [parts for parts in paths if all(map(str.isidentifier, parts))]
    *folders, stem = max(importable, key=len, default=[""])
    package = ".".join(folders)
    return package if stem == "__init__" else ".".join([*folders, stem]), package


class Importer:
    """Follows only the names that are used, so that a module does not cost its whole package."""

    def __init__(
        self, outline: Outline, roots: Sequence[str], stubs: str, consulted: list[str]
    ) -> None:
        """The folder `stubs` has those of the headers in this build, under their dotted names."""
        self.outline = outline
        self.roots = roots
        self.stubs = stubs
        self.consulted = consulted
        self.followed: set[tuple[int, Path]] = set()
        self.missing: set[str] = set()

    def follow_first_module(self) -> None:
        for scope in list(self.outline.scopes):
            for name in scope.star_imports:
                self._load(name)
            self._follow_terms(scope.describe(), scope)

    def _follow_terms(self, outlined: object, scope: Scope) -> None:
        for head, name, attributes in references(outlined):
            if head == "import":
                self._follow_import(name, attributes)
            else:
                self._follow((name, *attributes), scope if name in scope.bindings else scope.module)

    def _follow_import(self, name: str, attributes: Path) -> None:
        """All of `name` but its last part has to be a module, so paths never grow on the way."""
        path = (*name.split("."), *attributes)
        for length in range(len(path), name.count(".") - 1, -1):
            if module := self._load(".".join(path[:length])):
                self._follow(path[length:], module)
                return

    def _follow(self, path: Path, scope: Scope) -> None:
        if not path or (scope.index, path) in self.followed:
            return
        self.followed.add((scope.index, path))
        if path[0] not in scope.bindings:
            for name in scope.star_imports:
                self._follow_import(f"{name}.{path[0]}", path[1:])
        for binding in scope.bindings.get(path[0], ()):
            match binding:
                case {"value": {"form": "import", "text": str(name)}}:
                    self._follow_import(name, path[1:])
                case {"scope": int(index)}:
                    self._follow_terms(self.outline.scopes[index].details, scope)
                case _:
                    self._follow_terms(binding, scope)

    def _load(self, name: str) -> Scope | None:
        if name not in self.outline.modules and name not in self.missing:
            if module := self._read(name):
                self.outline.modules[name] = module.index
            else:
                self.missing.add(name)
        return None if name in self.missing else self.outline.scopes[self.outline.modules[name]]

    def _exists(self, file: str) -> bool:
        self.consulted.append(file)
        return os.path.isfile(file)

    def _find(self, name: str) -> str | None:
        if os.path.isfile(stub := os.path.join(self.stubs, name + ".pyi")):
            return stub
        stems = [os.path.join(root, *name.split(".")) for root in self.roots]
        files = [stem + ending for stem in stems for ending in FILE_ENDINGS]
        return next(filter(self._exists, files), None)

    def _read(self, name: str) -> Scope | None:
        if not name or name.partition(".")[0] in KNOWN_MODULES or not (file := self._find(name)):
            return None
        try:
            with open(file, "rb") as opened:
                data = opened.read()
            tree = Source(data).parse()
        except (OSError, SyntaxError, ValueError, MemoryError):
            return None
        if file.endswith(".pyi") and (calls := DIRECT_CALLS.findall(data.decode(errors="replace"))):
            self.outline.direct_calls[name] = dict(calls)
        is_package = os.path.basename(file).startswith("__init__.")
        package = name if is_package else name.rpartition(".")[0]
        return add_module(self.outline, tree, package) if tree else None


def references(outlined: object) -> Iterator[tuple[str, str, Path]]:
    """Each name or import in a part of the outline: its form, its text and its attributes."""
    attributes: list[str] = []
    while isinstance(outlined, dict) and outlined.get("form") == "attribute":
        attributes.insert(0, outlined["text"])
        outlined = outlined["operands"][0]
    match outlined:
        case {"form": "name" | "import" as head, "text": str(name)}:
            yield head, name, tuple(attributes)
        case dict() | list():
            for part in outlined.values() if isinstance(outlined, dict) else outlined:
                yield from references(part)
