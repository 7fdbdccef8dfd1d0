"""Runs py2cpp on the modules of an unpacked wheel."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from py2cpp_build import modules
from py2cpp_build.messages import BuildError, say
from py2cpp_build.settings import Settings

# Without -P, the project's modules would come before those that start the compiler.
COMMAND = (sys.executable, "-P", "-m", "py2cpp")
NOTHING_TO_COMPILE = (
    "the wheel has no module to compile: check which packages the project's backend finds, "
    "and 'exclude', or set compile to 'never'"
)


def add_extensions(root: Path, scratch: Path, settings: Settings) -> None:
    """Compiles into `scratch`, which also gets the C++, and takes only the extensions from it."""
    modules.remove_earlier_outputs(root)
    inputs = modules.top_level(root)
    if not inputs:
        return report(0, settings)
    excludes = [f"--exclude={pattern}" for pattern in modules.exclusions(root, settings.exclude)]
    # Relative inputs keep the temporary folder's name out of messages and extensions.
    run([*inputs, f"--output={scratch}", *excludes], root, settings)

    suffix = sysconfig.get_config_var("EXT_SUFFIX")
    added = 0
    for source in modules.sources(root):
        extension = source.with_suffix(suffix)
        # A source with the project's own extension beside it is that one's fallback.
        if (scratch / extension).exists() and not modules.extensions_of(root / source):
            shutil.move(scratch / extension, root / extension)
            added += 1
            if modules.needs_source_to_run(root, source):
                say(
                    f"warning: 'python -m' cannot run {source} compiled; exclude it if that is used"
                )
    return report(added, settings)


def report(added: int, settings: Settings) -> None:
    if not added and not settings.headers:
        raise BuildError(NOTHING_TO_COMPILE)
    say(f"compiled {added} module{'' if added == 1 else 's'}")


def run(arguments: list[str], cwd: Path, settings: Settings) -> None:
    command = [*COMMAND, *arguments, *options(settings)]
    done = subprocess.run(command, cwd=cwd, env=variables(), stdin=subprocess.DEVNULL, check=False)
    if done.returncode != 0:
        raise BuildError("py2cpp failed, as shown above")


def variables() -> dict[str, str]:
    """The compiler runs inside the wheel, but relative paths are from the project's root."""
    names = [name for name in ("PY2CPP_CACHE_DIR", "XDG_CACHE_HOME") if os.environ.get(name)]
    folders = {name: os.path.abspath(os.environ[name]) for name in names}
    return {**os.environ, **folders, "PY2CPP_PLUGIN_DIR": os.getcwd()}


def with_this_python(command: str) -> str:
    """Only the interpreter of the build is sure to see what [build-system] requires."""
    return re.sub(r"^\s*python3?(?=\s)", lambda _: shlex.quote(sys.executable), command)


def options(settings: Settings) -> list[str]:
    is_path = settings.cxx and os.sep in settings.cxx
    values = {
        "--optimize": settings.optimize,
        "--march": settings.march,
        "--jobs": settings.jobs,
        "--plugin-timeout": settings.plugin_timeout,
        "--cxx": Path.cwd() / str(settings.cxx) if is_path else settings.cxx,
    }
    switches = {
        "--strict": settings.strict,
        "--debug-info": settings.debug_info,
        "--no-cache": not settings.cache,
    }
    given = [f"{name}={value}" for name, value in values.items() if value]
    given += [f"--plugin={with_this_python(command)}" for command in settings.plugins]
    return given + [name for name, is_on in switches.items() if is_on]


def toolchain_fault(settings: Settings) -> str | None:
    """Builds an empty module, to tell a missing library or linker from a fault of the project."""
    # These choose the cached runtime, which the real build then shares.
    harmless = Settings(optimize=settings.optimize, jobs=settings.jobs, cache=settings.cache)
    with tempfile.TemporaryDirectory(prefix="py2cpp-build-") as scratch:
        Path(scratch, "empty.py").touch()
        done = subprocess.run(
            [*COMMAND, "empty.py", "--output=.", *options(harmless)],
            cwd=scratch,
            env=variables(),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            check=False,
        )
    if done.returncode == 0:
        return None
    return f"the compiler does not work here:\n{done.stderr.strip()}"
