"""The hooks of PEP 517 and PEP 660: the project's own backend builds, and py2cpp compiles that."""

from __future__ import annotations

import shutil
import tempfile
from pathlib import Path

from pyproject_hooks import UnsupportedOperation

from py2cpp_build import compiler, support, wheels
from py2cpp_build.backend import Backend
from py2cpp_build.messages import say
from py2cpp_build.settings import ConfigSettings, read_settings

__all__ = [
    "UnsupportedOperation",
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]


def get_requires_for_build_wheel(config_settings: ConfigSettings | None = None) -> list[str]:
    settings = read_settings(config_settings)
    return support.requirements(settings) + Backend(settings).requirements("wheel")


def prepare_metadata_for_build_wheel(
    metadata_directory: str, config_settings: ConfigSettings | None = None
) -> str:
    settings = read_settings(config_settings)
    dist_info = Backend(settings).prepare_metadata("wheel", Path(metadata_directory))
    if (dist_info / "WHEEL").exists() and not support.reason_to_stay_pure(settings):
        wheels.retag(dist_info)
    return dist_info.name


def build_wheel(
    wheel_directory: str,
    config_settings: ConfigSettings | None = None,
    metadata_directory: str | None = None,
) -> str:
    settings = read_settings(config_settings)
    backend = Backend(settings)
    destination = Path(wheel_directory)
    destination.mkdir(parents=True, exist_ok=True)
    if reason := support.reason_to_stay_pure(settings):
        say(f"building a pure wheel: {reason}")
        if settings.plugins:
            say("warning: no plugin runs on a pure wheel")
        return backend.build_wheel(destination, metadata_directory).name

    with tempfile.TemporaryDirectory(prefix="py2cpp-build-") as name:
        scratch = Path(name)
        pure = backend.build_wheel(scratch, metadata_directory)
        contents = wheels.unpack(pure, scratch / "contents")
        compiler.add_extensions(contents.root, scratch / "compiled", settings)
        compiled = wheels.pack_compiled(contents, scratch / "result")
        shutil.move(compiled, destination / compiled.name)
        return compiled.name


def get_requires_for_build_sdist(config_settings: ConfigSettings | None = None) -> list[str]:
    return Backend(read_settings(config_settings)).requirements("sdist")


def build_sdist(sdist_directory: str, config_settings: ConfigSettings | None = None) -> str:
    return Backend(read_settings(config_settings)).build_sdist(Path(sdist_directory)).name


def get_requires_for_build_editable(config_settings: ConfigSettings | None = None) -> list[str]:
    return Backend(read_settings(config_settings)).requirements("editable")


def prepare_metadata_for_build_editable(
    metadata_directory: str, config_settings: ConfigSettings | None = None
) -> str:
    backend = Backend(read_settings(config_settings))
    return backend.prepare_metadata("editable", Path(metadata_directory)).name


def build_editable(
    wheel_directory: str,
    config_settings: ConfigSettings | None = None,
    metadata_directory: str | None = None,
) -> str:
    backend = Backend(read_settings(config_settings))
    wheel = backend.build_editable(Path(wheel_directory), metadata_directory)
    say("an editable install is interpreted, so that edits take effect")
    return wheel.name
