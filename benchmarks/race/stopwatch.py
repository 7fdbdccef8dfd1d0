"""Times one call of a benchmark in this process: stopwatch.py KIND FILE SCALE."""

import ctypes
import importlib
import importlib.machinery
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path


def load_module(path: Path, loader: type) -> Callable[[int], str]:
    sys.path.insert(0, str(path.parent))
    module = importlib.import_module(path.name.partition(".")[0])
    spec = module.__spec__
    if spec is None or spec.origin != str(path) or not isinstance(spec.loader, loader):
        sys.exit(f"expected {loader.__name__} to load {path}, but the import found {spec}")
    run: Callable[[int], str] = module.run
    return run


def load_library(path: Path) -> Callable[[int], str]:
    run = ctypes.CDLL(str(path)).run
    run.argtypes = [ctypes.c_int64]
    run.restype = ctypes.c_char_p
    return lambda scale: str(run(scale), "utf-8")


def load(kind: str, path: Path) -> Callable[[int], str]:
    if kind == "library":
        return load_library(path)
    if kind == "extension":
        return load_module(path, importlib.machinery.ExtensionFileLoader)
    return load_module(path, importlib.machinery.SourceFileLoader)


def peak_bytes() -> int:
    """Not getrusage: its figure survives exec, so it is never below that of the parent."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024


def main() -> None:
    run = load(sys.argv[1], Path(sys.argv[2]))
    scale = int(sys.argv[3])
    start = time.perf_counter()
    checksum = run(scale)
    seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds, "peak_bytes": peak_bytes(), "checksum": checksum}))


if __name__ == "__main__":
    main()
