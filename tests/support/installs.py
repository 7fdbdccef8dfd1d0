"""The compiler as users install it, and clean environments to install it into."""

import hashlib
import os
import shutil
import sys
from pathlib import Path

from support.files import BUILD, ROOT, install_once
from support.processes import run

SOURCES = ("cmake", "driver", "emit", "frontend", "ir", "python/py2cpp", "runtime", "templates")
# The compiler's own speed plays no part in these tests, and this builds it in half the time.
QUICK_BUILD = "--config-settings=cmake.define.CMAKE_CXX_FLAGS_RELEASE=-O0"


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
        run([*pip, QUICK_BUILD, ROOT])

    install_once(folder, build)
    (wheel,) = folder.glob("py2cpp_compiler-*.whl")
    return wheel
