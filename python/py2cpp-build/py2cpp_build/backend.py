"""Calls the project's own backend.

It runs in a process of its own, so the project may share a name with a module that we import.
"""

from __future__ import annotations

import contextlib
import importlib.util
import os
import shutil
import stat
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal

from pyproject_hooks import BackendUnavailable, BuildBackendHookCaller, HookMissing

from py2cpp_build.messages import BuildError
from py2cpp_build.settings import DEFAULT_BACKEND, Settings


class Backend:
    def __init__(self, settings: Settings) -> None:
        self._name = settings.backend
        self._path = settings.backend_path
        self._config = dict(settings.for_backend) or None

    def requirements(self, product: Literal["wheel", "sdist", "editable"]) -> list[str]:
        if self._name == DEFAULT_BACKEND and not importlib.util.find_spec("setuptools"):
            return ["setuptools>=64"]  # The first with editable installs.
        with self._writable_source() as source, self._hooks(source) as hooks:
            return list(getattr(hooks, f"get_requires_for_build_{product}")(self._config))

    def prepare_metadata(self, product: Literal["wheel", "editable"], folder: Path) -> Path:
        # For a backend without the hook, pyproject_hooks builds the wheel and leaves it beside the
        # metadata. pip would take that pure wheel for ours, so it must not reach pip's folder.
        with tempfile.TemporaryDirectory(prefix="py2cpp-build-") as scratch:
            with self._writable_source() as source, self._hooks(source) as hooks:
                name = getattr(hooks, f"prepare_metadata_for_build_{product}")(
                    scratch, self._config
                )
            Path(scratch, name, "RECORD").unlink(missing_ok=True)
            return Path(shutil.copytree(Path(scratch, name), folder / name, dirs_exist_ok=True))

    def build_wheel(self, folder: Path, metadata: str | None) -> Path:
        with self._writable_source() as source, self._hooks(source) as hooks:
            return folder / hooks.build_wheel(str(folder), self._config, metadata)

    def build_sdist(self, folder: Path) -> Path:
        with self._writable_source() as source, self._hooks(source) as hooks:
            return folder / hooks.build_sdist(str(folder), self._config)

    def build_editable(self, folder: Path, metadata: str | None) -> Path:
        with self._hooks(Path.cwd()) as hooks:
            return folder / hooks.build_editable(str(folder), self._config, metadata)

    @contextlib.contextmanager
    def _hooks(self, source: Path) -> Iterator[BuildBackendHookCaller]:
        try:
            hooks = BuildBackendHookCaller(str(source), self._name, self._path, runner=run_hook)
        except ValueError as error:
            raise BuildError(f"'backend-path': {error}") from None
        try:
            yield hooks
        except BackendUnavailable as error:
            raise BuildError(
                f"cannot import the backend '{self._name}': check its name, and that "
                f"[build-system] requires lists its package\n{error.traceback}".rstrip()
            ) from None
        except HookMissing as error:
            raise BuildError(f"the backend '{self._name}' has no {error.hook_name}") from None
        except subprocess.CalledProcessError:
            raise BuildError(f"the backend '{self._name}' failed, as shown above") from None

    @contextlib.contextmanager
    def _writable_source(self) -> Iterator[Path]:
        """setuptools writes into the source tree, so it gets a copy of one that is read-only."""
        source = Path.cwd()
        if os.access(source, os.W_OK) or not self._name.startswith("setuptools."):
            yield source
            return
        with tempfile.TemporaryDirectory(prefix="py2cpp-build-") as scratch:
            copy = Path(scratch, source.name)
            shutil.copytree(source, copy, ignore=not_worth_copying)
            for path in [copy, *copy.rglob("*")]:
                path.chmod(path.stat().st_mode | stat.S_IWUSR)
            yield copy


def not_worth_copying(folder: str, names: list[str]) -> list[str]:
    """A virtual environment, and whatever cannot be read, such as a dangling link."""
    if "pyvenv.cfg" in names:
        return names
    return [name for name in names if not os.access(os.path.join(folder, name), os.R_OK)]


def run_hook(
    cmd: Sequence[str], cwd: str | None = None, extra_environ: Mapping[str, str] | None = None
) -> None:
    # The frontend's own pyproject_hooks set these, and they describe us.
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("_PYPROJECT_HOOKS_")
    }
    environment = {**inherited, **(extra_environ or {})}
    subprocess.run(cmd, cwd=cwd, env=environment, stdin=subprocess.DEVNULL, check=True)
