"""Builds the compiler as its users do, from a copy of the checkout that is then deleted."""

import contextlib
import hashlib
import os
import shutil
import sys
import tempfile
from pathlib import Path

from support.files import BUILD, ROOT, install_once
from support.processes import run

SOURCES = (
    "bindings",
    "cmake",
    "driver",
    "emit",
    "frontend",
    "headers",
    "ir",
    "python/py2cpp",
    "runtime",
    "templates",
)


def quick_options():
    """For CMake. The compiler's own speed plays no part in these tests."""
    options = ["-DCMAKE_CXX_FLAGS_RELEASE=-O0"]
    if shutil.which("ccache"):
        options += ["-DCMAKE_CXX_COMPILER_LAUNCHER=ccache", "-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON"]
    return options


def quick_variables():
    """Every temporary copy builds in its own build/, so ccache sees the same relative paths."""
    return {
        "CCACHE_BASEDIR": os.path.realpath(tempfile.gettempdir()),
        "CMAKE_ARGS": " ".join(quick_options()),
        "CMAKE_BUILD_PARALLEL_LEVEL": os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count()),
        "SKBUILD_BUILD_DIR": "build",
    }


def not_source(folder, names):
    """Git's files, caches, build folders and virtual environments."""
    marks = ("CMakeCache.txt", "CACHEDIR.TAG", "pyvenv.cfg")
    return [
        name
        for name in names
        if name in (".git", "__pycache__")
        or any(Path(folder, name, mark).exists() for mark in marks)
    ]


@contextlib.contextmanager
def temporary_checkout():
    with tempfile.TemporaryDirectory() as folder:
        yield shutil.copytree(ROOT, Path(folder, "py2cpp"), ignore=not_source)


def digest_of_sources():
    files = [path for folder in SOURCES for path in sorted((ROOT / folder).rglob("*"))]
    digest = hashlib.sha256()
    for path in [ROOT / "CMakeLists.txt", ROOT / "pyproject.toml", *files]:
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def compiler_wheel():
    """What `pip wheel .` makes, built again after an edit; or else PY2CPP_TEST_WHEEL."""
    if given := os.environ.get("PY2CPP_TEST_WHEEL"):
        return Path(given).resolve()
    folder = BUILD / "wheels" / digest_of_sources()

    def build():
        for older in folder.parent.glob("*/"):
            shutil.rmtree(older)
        pip = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder]
        with temporary_checkout() as checkout:
            run([*pip, checkout], env=quick_variables())

    install_once(folder, build)
    (wheel,) = folder.glob("py2cpp_compiler-*.whl")
    return wheel
