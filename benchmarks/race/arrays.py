"""Races py2cpp against Numba on the array kernels. Started by benchmarks/run-arrays."""

import argparse
import importlib.util
import itertools
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType
from typing import Any

from race.suite import BUILD_DIR, ROOT

KERNELS = {path.stem: path for path in sorted((ROOT / "arrays").glob("*.py"))}
SEED = 1
CALLS_PER_THREAD = 40

Kernel = Callable[..., Any]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmarks/run-arrays", description=__doc__)
    add = parser.add_argument
    add("kernels", nargs="*", metavar="KERNEL", help=f"some of: {', '.join(KERNELS)}")
    add("--repeat", type=int, default=30, metavar="N", help="take the best of N (%(default)s)")
    add("--march", metavar="CPU", help="for py2cpp; Numba always builds for this processor")
    add("--threads", type=int, metavar="N", help="give the speed-up on N threads instead")
    options = parser.parse_args()
    if unknown := [name for name in options.kernels if name not in KERNELS]:
        parser.error(f"unknown kernel {unknown[0]!r}; choose from {', '.join(KERNELS)}")
    if options.repeat < 1 or (options.threads is not None and options.threads < 1):
        parser.error("--repeat and --threads take positive numbers")
    return options


def load(name: str, path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec
    assert spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def compile_kernel(name: str, folder: Path, processor: str | None) -> Kernel:
    compiler = BUILD_DIR / "bin/py2cpp"
    flags = ["--python", sys.executable, "--strict", "--quiet"]
    flags += ["--march", processor] if processor else []
    subprocess.run([compiler, KERNELS[name], "-o", folder, *flags], check=True)
    kernel: Kernel = load(name, folder / f"{name}{sysconfig.get_config_var('EXT_SUFFIX')}").kernel
    return kernel


def seconds_of(work: Kernel, arguments: Sequence[object], clock: Callable[[], float]) -> float:
    start = clock()
    work(*arguments)
    return clock() - start


def best_seconds(
    entries: Sequence[tuple[Kernel, Sequence[object]]], repeat: int, clock: Callable[[], float]
) -> list[float]:
    """The entries take turns, which spreads any drift in the machine's speed over them all."""
    laps = [[seconds_of(*each, clock) for each in entries] for _ in range(repeat)]
    return [min(times) for times in zip(*laps, strict=True)]


def prepare(name: str, *, nogil: bool) -> tuple[Kernel, Kernel, Sequence[object]]:
    """The interpreted kernel, Numba's after a first call, and their arguments."""
    source = load(name, KERNELS[name])
    arguments = source.inputs(importlib.import_module("numpy").random.default_rng(SEED))
    rival = importlib.import_module("numba").njit(source.kernel, nogil=nogil)
    rival(*arguments)
    return source.kernel, rival, arguments


def race(name: str, compiled: Kernel, repeat: int) -> float:
    """Prints the kernel's row, and gives py2cpp's time over Numba's."""
    original, rival, arguments = prepare(name, nogil=False)
    start = time.thread_time()
    expected = original(*arguments)
    interpreted = time.thread_time() - start
    result = compiled(*arguments)
    if (result.dtype, result.shape, result.tobytes()) != (
        expected.dtype,
        expected.shape,
        expected.tobytes(),
    ):
        sys.exit(f"{name}: the compiled result is not the interpreter's")
    entries = [(compiled, arguments), (rival, arguments)]
    ours, theirs = best_seconds(entries, repeat, time.thread_time)
    ratio = ours / theirs
    times = f"{interpreted * 1e3:.0f} | {ours * 1e3:.2f} | {theirs * 1e3:.2f}"
    print(f"| {name} | {times} | {ratio:.2f} |")
    return ratio


def race_threads(name: str, compiled: Kernel, threads: int, repeat: int) -> None:
    """Prints the kernel's row. Numba's speed-up shows how much the machine allows."""
    _, rival, arguments = prepare(name, nogil=True)

    def call_all(kernel: Kernel, workers: int) -> None:
        with ThreadPoolExecutor(workers) as pool:
            for _ in pool.map(lambda _: kernel(*arguments), range(threads * CALLS_PER_THREAD)):
                pass

    entries = [(call_all, each) for each in itertools.product((compiled, rival), (1, threads))]
    ours_alone, ours, theirs_alone, theirs = best_seconds(entries, repeat, time.perf_counter)
    print(f"| {name} | {ours_alone / ours:.2f} | {theirs_alone / theirs:.2f} |")


def main() -> None:
    options = parse_options()
    with tempfile.TemporaryDirectory(prefix="py2cpp-race-") as scratch:
        compiled = {
            name: compile_kernel(name, Path(scratch), options.march)
            for name in options.kernels or KERNELS
        }
        if options.threads:
            print(f"Speed-up on {options.threads} threads, best of {options.repeat}:\n")
            print("| Kernel | py2cpp | Numba with nogil |\n|---|---|---|")
            for name, kernel in compiled.items():
                race_threads(name, kernel, options.threads, options.repeat)
            return
        print(f"Milliseconds of processor time, best of {options.repeat}:\n")
        print("| Kernel | CPython | py2cpp | Numba | py2cpp / Numba |\n|---|---|---|---|---|")
        ratios = [race(name, kernel, options.repeat) for name, kernel in compiled.items()]
        print(f"| Geometric mean | | | | {statistics.geometric_mean(ratios):.2f} |")


if __name__ == "__main__":
    main()
