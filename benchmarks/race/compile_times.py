"""Times py2cpp and Cython as they compile each benchmark, or the package that it uses."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from race.contenders import CYTHONIZE, Workshop, download, run_py2cpp, run_tool
from race.results import SUBJECT, ContenderError
from race.suite import Benchmark


def warm_up(workshop: Workshop) -> Workshop:
    """Gives a workshop whose cache has the runtime, and no module that is to be timed."""
    fresh = replace(workshop, cache=workshop.scratch / "cache")
    empty = workshop.scratch / "empty.py"
    empty.touch()
    run_py2cpp(empty, fresh)
    return fresh


def time_compilers(benchmark: Benchmark, workshop: Workshop) -> dict[str, float]:
    """Leaves out a compiler that refuses the source."""
    requirement = benchmark.requirement
    source = download(requirement, workshop) if requirement else benchmark.source
    seconds = {}
    for name, compiler in {SUBJECT: run_py2cpp, "cython": run_cython}.items():
        with suppress(ContenderError):
            seconds[name] = processor_time(compiler, source, workshop)
    return seconds


def processor_time(
    compiler: Callable[[Path, Workshop], None], source: Path, workshop: Workshop
) -> float:
    before = os.times()
    compiler(source, workshop)
    after = os.times()
    return (after.children_user - before.children_user) + (
        after.children_system - before.children_system
    )


def run_cython(source: Path, workshop: Workshop) -> None:
    with tempfile.TemporaryDirectory(dir=workshop.scratch) as folder:
        copy = shutil.copytree if source.is_dir() else shutil.copy
        copy(source, Path(folder, source.name))
        run_tool([sys.executable, "-I", "-m", *CYTHONIZE, "**/*.py"], Path(folder))
