"""Finds what to compile in an unpacked wheel, and what to leave as source."""

from __future__ import annotations

import fnmatch
import glob
import itertools
import re
from collections.abc import Sequence
from pathlib import Path

from py2cpp_build.messages import say

TEST_FOLDERS = ("test", "tests")
TEST_FILES = ("conftest.py", "test_*.py", "*_test.py", "tests.py")
# The runtime in each of our extensions reads this variable.
EXTENSION_MARK = b"PY2CPP_DISABLE"
CPP_HEADING = re.compile(rb"// The Python module.*#include <py2cpp/(runtime|binding).h>", re.DOTALL)
MAIN_GUARD = re.compile(rb"^if __name__ == .__main__.:", re.MULTILINE)


def sources(root: Path) -> list[Path]:
    """Relative paths. Folders such as NAME.data, whose names cannot be imported, are left out."""
    paths = (path.relative_to(root) for path in sorted(root.rglob("*.py")) if path.is_file())
    return [
        path
        for path in paths
        if path.with_suffix("").parts[0].isidentifier()
        and str(path) not in ("__init__.py", "__main__.py")
    ]


def top_level(root: Path) -> list[str]:
    """The packages and lone modules."""
    return sorted({source.parts[0] for source in sources(root)})


def exclusions(root: Path, patterns: Sequence[str]) -> list[str]:
    """The compiler's patterns for the tests and for what the user leaves out."""
    paths = sources(root)
    if not (root / "src").exists():
        patterns = [pattern.removeprefix("src/") for pattern in patterns]
    for pattern in patterns:
        if not any(matches(path, pattern) for path in paths):
            say(f"warning: exclude: '{pattern}' matches no module of the wheel")
    # By name, since the compiler's `test_*.py` would also match all of a package `test_rig/`.
    tests = {
        path.name for path in paths if path.stem.isidentifier() and any(map(path.match, TEST_FILES))
    }
    return [*TEST_FOLDERS, *sorted(tests), *patterns]


def matches(path: Path, pattern: str) -> bool:
    """As for the compiler, any run of the path's components may match."""
    runs = itertools.combinations(range(len(path.parts) + 1), 2)
    return any(
        fnmatch.fnmatchcase("/".join(path.parts[start:end]), pattern.rstrip("/"))
        for start, end in runs
    )


def extensions_of(source: Path) -> list[Path]:
    """NAME.so and NAME.TAG.so."""
    return list(source.parent.glob(f"{glob.escape(source.stem)}.*so"))


def needs_source_to_run(root: Path, source: Path) -> bool:
    """Only a package's __init__.py can offer `python -m` the source of an extension."""
    in_package = any((root / folder / "__init__.py").exists() for folder in source.parents)
    return not in_package and bool(MAIN_GUARD.search((root / source).read_bytes()))


def remove_earlier_outputs(root: Path) -> None:
    """Backends pack what compiling in place left in the source tree, and it may be stale."""
    for source in (root / path for path in sources(root)):
        for extension in extensions_of(source):
            if EXTENSION_MARK in extension.read_bytes():
                extension.unlink()
        remove_generated_cpp(source)


def remove_generated_cpp(source: Path) -> None:
    for cpp in (source.with_suffix(".cpp"), source.with_suffix(".py2cpp.cpp")):
        if cpp.is_file() and CPP_HEADING.match(cpp.read_bytes()):
            cpp.unlink()
