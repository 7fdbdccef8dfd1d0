"""Decides whether this build is compiled or pure."""

from __future__ import annotations

import importlib.metadata
import platform
import sys
import sysconfig

from py2cpp_build import compiler
from py2cpp_build.messages import BuildError
from py2cpp_build.settings import Settings

COMPILER = "py2cpp-compiler"
COMPILER_VERSIONS = ">=0.1,<0.2"
OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON = (3, 15)


def requirements(settings: Settings) -> list[str]:
    if settings.compile == "never" or tolerate(unsupported_platform(), settings):
        return []
    return [COMPILER + COMPILER_VERSIONS]


def reason_to_stay_pure(settings: Settings) -> str | None:
    if settings.compile == "never":
        return "compile is 'never'"
    if obstacle := unsupported_platform() or missing_compiler():
        return tolerate(obstacle, settings)
    # Whoever insists, or names a toolchain, wants to see it fail.
    if settings.compile == "always" or settings.cxx:
        return None
    return compiler.toolchain_fault(settings)


def tolerate(obstacle: str | None, settings: Settings) -> str | None:
    if obstacle and settings.compile == "always":
        raise BuildError(f"compile is 'always', but {obstacle}")
    return obstacle


def unsupported_platform() -> str | None:
    system = sysconfig.get_platform()
    if system != "linux-x86_64":
        return f"py2cpp does not support {system}"
    if sys.maxsize < 2**32:
        return "py2cpp does not support 32-bit Python"
    if platform.libc_ver()[0] != "glibc":
        return "py2cpp does not support Linux without glibc"
    if platform.python_implementation() != "CPython":
        return f"py2cpp does not support {platform.python_implementation()}"
    if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
        return "py2cpp does not support Python {}.{}".format(*sys.version_info)
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "py2cpp does not support free-threaded Python"
    return None


def missing_compiler() -> str | None:
    """Asks for the distribution, since an unrelated one also has a module named py2cpp."""
    try:
        importlib.metadata.distribution(COMPILER)
    except importlib.metadata.PackageNotFoundError:
        return f"{COMPILER} is not installed"
    return None
