"""Builds a benchmark with each contender."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

from race import variants
from race.baseline import Baseline
from race.measure import Program
from race.results import BASELINE, SUBJECT, ContenderError
from race.suite import Benchmark

CXX = "clang++-19"
TWIN_FLAGS = ("-std=c++20", "-O2", "-ffp-contract=off", "-shared", "-fPIC")
CYTHONIZE = ["Cython.Build.Cythonize", "-3", "-i"]


@dataclass(frozen=True)
class Workshop:
    baseline: Baseline
    build_dir: Path
    scratch: Path
    cache: Path | None = None  # py2cpp's, if not the usual one.

    def extension_name(self, benchmark: Benchmark) -> str:
        return benchmark.name + self.baseline.extension_suffix


def build(contender: str, benchmark: Benchmark, workshop: Workshop) -> Program | None:
    """None if the contender has no entry for this benchmark."""
    if not benchmark.requirement:
        return BUILDERS[contender](benchmark, workshop)
    # The rivals refuse or break most packages.
    if contender not in (BASELINE, SUBJECT):
        return None
    package = download(benchmark.requirement, workshop)
    if contender == BASELINE:
        return Program("source", package / "__init__.py", benchmark)
    run_py2cpp(package, workshop)
    extension = workshop.scratch / package.name / f"__init__{workshop.baseline.extension_suffix}"
    return Program("extension", extension, benchmark)


def download(requirement: str, workshop: Workshop) -> Path:
    """Gives the package's folder, from its pure wheel."""
    name = requirement.partition("==")[0]
    pure = ["--platform", "any", "--only-binary", ":all:", "--no-deps", "--no-compile"]
    command = [sys.executable, "-m", "pip", "install", *pure, "--target", ".", requirement]
    return build_cached(None, command, "pip", name, workshop)


def run_py2cpp(source: Path, workshop: Workshop, headers: Sequence[Path] = ()) -> None:
    compiler = workshop.build_dir / "bin" / "py2cpp"
    options = ["-o", str(workshop.scratch), "--python", workshop.baseline.executable, "--strict"]
    settings = {"PY2CPP_CACHE_DIR": str(workshop.cache)} if workshop.cache else {}
    run_tool([*map(str, [compiler, *headers, source]), *options], workshop.scratch, **settings)


def use_source(benchmark: Benchmark, _workshop: Workshop) -> Program:
    return Program("source", benchmark.source, benchmark)


def build_with_py2cpp(benchmark: Benchmark, workshop: Workshop) -> Program:
    run_py2cpp(benchmark.source, workshop, benchmark.headers)
    return Program("extension", workshop.scratch / workshop.extension_name(benchmark), benchmark)


def build_variant(rewrite: variants.Rewrite, benchmark: Benchmark, workshop: Workshop) -> Program:
    folder = workshop.scratch / rewrite.__name__
    folder.mkdir(exist_ok=True)
    source = folder / benchmark.source.name
    source.write_text(variants.rewritten(benchmark.source.read_bytes(), rewrite), encoding="utf-8")
    built = build_with_py2cpp(Benchmark(source), replace(workshop, scratch=folder))
    return replace(built, benchmark=benchmark)


def build_with_mypyc(benchmark: Benchmark, workshop: Workshop) -> Program:
    return build_extension(benchmark, workshop, "mypy", ["mypyc"])


def build_with_cython(benchmark: Benchmark, workshop: Workshop) -> Program:
    return build_extension(benchmark, workshop, "Cython", CYTHONIZE)


def build_twin(benchmark: Benchmark, workshop: Workshop) -> Program | None:
    if not benchmark.twin.exists():
        return None
    library = f"{benchmark.name}.so"
    command = [CXX, *TWIN_FLAGS, benchmark.twin.name, "-o", library]
    toolchain = run_tool([CXX, "--version"], workshop.scratch)
    for header in benchmark.headers:
        command.append(f"-I{header.parent}")
        toolchain += header.read_text(encoding="utf-8")
    path = build_cached(benchmark.twin, command, toolchain, library, workshop)
    return Program("library", path, benchmark)


def build_extension(
    benchmark: Benchmark, workshop: Workshop, distribution: str, module_command: list[str]
) -> Program:
    command = [sys.executable, "-I", "-m", *module_command, benchmark.source.name]
    toolchain = f"{version(distribution)} {workshop.baseline.version}"
    product = workshop.extension_name(benchmark)
    path = build_cached(benchmark.source, command, toolchain, product, workshop)
    return Program("extension", path, benchmark)


def build_cached(
    source: Path | None, command: list[str], toolchain: str, product: str, workshop: Workshop
) -> Path:
    """Run `command` beside a copy of any `source`, unless the same build has been done before."""
    key = hashlib.sha256(
        repr((source and source.read_bytes(), command, toolchain)).encode()
    ).hexdigest()
    cached = workshop.build_dir / "benchmarks" / "cache" / key[:20] / product
    if not cached.exists():
        cached.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cached.parent) as folder:
            if source:
                shutil.copy(source, folder)
            run_tool(command, Path(folder))
            # A rename, so that an interrupted build leaves nothing to be mistaken for a result.
            Path(folder, product).replace(cached)
    return cached


def run_tool(command: list[str], folder: Path, **settings: str) -> str:
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env=os.environ | settings,
            capture_output=True,
            text=True,
            check=False,
        )
    except OSError as error:
        raise ContenderError("build failed", str(error)) from error
    if done.returncode != 0:
        raise ContenderError("build failed", done.stdout + done.stderr)
    return done.stdout


BUILDERS: dict[str, Callable[[Benchmark, Workshop], Program | None]] = {
    BASELINE: use_source,
    SUBJECT: build_with_py2cpp,
    "mypyc": build_with_mypyc,
    "cython": build_with_cython,
    "cpp": build_twin,
    "stripped": partial(build_variant, variants.strip),
    "swapped": partial(build_variant, variants.swap),
}
