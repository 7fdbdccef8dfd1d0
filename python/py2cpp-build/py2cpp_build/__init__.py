"""The hooks of PEP 517 and PEP 660: the project's own backend builds, and py2cpp compiles that."""

from __future__ import annotations

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from pyproject_hooks import UnsupportedOperation

from py2cpp_build import compiler, editable, headers, sdists, support, wheels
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

    with scratch_folder() as scratch:
        contents = wheels.unpack(backend.build_wheel(scratch, metadata_directory), scratch / "root")
        # These come first, since the Python modules take types from their stubs.
        headers.add_bindings(contents.root, scratch / "bindings", settings)
        if settings.compile != "never":
            compiler.add_extensions(contents.root, scratch / "compiled", settings)
        elif settings.plugins:
            say("warning: no plugin runs when compile is 'never'")
        return deliver(contents, scratch, destination)


def get_requires_for_build_sdist(config_settings: ConfigSettings | None = None) -> list[str]:
    return Backend(read_settings(config_settings)).requirements("sdist")


def build_sdist(sdist_directory: str, config_settings: ConfigSettings | None = None) -> str:
    settings = read_settings(config_settings)
    sdist = Backend(settings).build_sdist(Path(sdist_directory))
    if settings.headers:
        sdists.add_headers(sdist, settings)
    return sdist.name


def get_requires_for_build_editable(config_settings: ConfigSettings | None = None) -> list[str]:
    settings = read_settings(config_settings)
    own = support.requirements(settings) if settings.headers else []
    return own + Backend(settings).requirements("editable")


def prepare_metadata_for_build_editable(
    metadata_directory: str, config_settings: ConfigSettings | None = None
) -> str:
    settings = read_settings(config_settings)
    dist_info = Backend(settings).prepare_metadata("editable", Path(metadata_directory))
    if (dist_info / "WHEEL").exists() and settings.headers:
        wheels.retag(dist_info)
    return dist_info.name


def build_editable(
    wheel_directory: str,
    config_settings: ConfigSettings | None = None,
    metadata_directory: str | None = None,
) -> str:
    settings = read_settings(config_settings)
    backend = Backend(settings)
    notice = "an editable install is interpreted, so that edits take effect"
    if not settings.headers:
        wheel = backend.build_editable(Path(wheel_directory), metadata_directory)
        say(notice)
        return wheel.name

    support.tolerated_obstacle(settings)
    with scratch_folder() as scratch:
        wheel = backend.build_editable(scratch, metadata_directory)
        contents = wheels.unpack(wheel, scratch / "root")
        editable.add_bindings(contents, scratch / "bindings", settings)
        say(notice)
        say("install again after you edit a header")
        return deliver(contents, scratch, Path(wheel_directory))


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="py2cpp-build-") as name:
        yield Path(name)


def deliver(contents: wheels.Contents, scratch: Path, destination: Path) -> str:
    compiled = wheels.pack_compiled(contents, scratch / "result")
    destination.mkdir(parents=True, exist_ok=True)
    shutil.move(compiled, destination / compiled.name)
    return compiled.name
