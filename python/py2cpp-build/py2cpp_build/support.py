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
    if is_pure_by_choice(settings) or tolerate(unsupported_platform(), settings):
        return []
    return [COMPILER + COMPILER_VERSIONS]


def reason_to_stay_pure(settings: Settings) -> str | None:
    if is_pure_by_choice(settings):
        return "compile is 'never'"
    if obstacle := tolerated_obstacle(settings):
        return obstacle
    # Whoever insists, or names a toolchain, wants to see it fail.
    if settings.compile == "always" or settings.cxx or settings.headers:
        return None
    return compiler.toolchain_fault(settings)


def is_pure_by_choice(settings: Settings) -> bool:
    """A header's module has no source that could run in its place."""
    return settings.compile == "never" and not settings.headers


def tolerated_obstacle(settings: Settings) -> str | None:
    """Fails the build if there is one that the settings cannot put up with."""
    return tolerate(unsupported_platform() or missing_compiler(), settings)


def tolerate(obstacle: str | None, settings: Settings) -> str | None:
    if obstacle and settings.headers:
        raise BuildError(f"the modules of 'headers' have to be compiled, but {obstacle}")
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
