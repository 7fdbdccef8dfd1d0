"""Times one run of a benchmark in this process, in CPU time, and prints the result as JSON."""

import argparse
import contextlib
import ctypes
import importlib
import importlib.machinery
import io
import json
import runpy
import sys
import time
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

LOADERS = {
    "source": importlib.machinery.SourceFileLoader,
    "extension": importlib.machinery.ExtensionFileLoader,
}


def import_file(kind: str, path: Path) -> ModuleType:
    location = path.parent if path.name.startswith("__init__.") else path
    sys.path.insert(0, str(location.parent))
    module = importlib.import_module(location.name.partition(".")[0])
    spec = module.__spec__
    if spec is None or spec.origin != str(path) or not isinstance(spec.loader, LOADERS[kind]):
        sys.exit(f"expected to load {path} as {kind}, but the import found {spec}")
    return module


def run_script(kind: str, path: Path, scale: int) -> str:
    """Importing is the one way to run a script that every compiler has."""
    sys.argv = [str(path), str(scale)]
    with contextlib.redirect_stdout(io.StringIO()) as output:
        import_file(kind, path)
    return output.getvalue().strip()


def load_library(path: Path) -> Callable[[int], str]:
    run = ctypes.CDLL(str(path)).run
    run.argtypes = [ctypes.c_int64]
    run.restype = ctypes.c_char_p
    return lambda scale: str(run(scale), "utf-8")


def prepare(options: argparse.Namespace) -> Callable[[], str]:
    """Do all that is not timed, and return the rest."""
    kind, path, scale = options.kind, options.path, options.scale
    sys.path += options.folders
    if options.script:
        return lambda: run_script(kind, path, scale)
    if options.user:
        import_file(kind, path)
        kind, path = "source", options.user
    run = load_library(path) if kind == "library" else import_file(kind, path).run
    inputs = runpy.run_path(options.inputs)["make"](scale) if options.inputs else ()
    return lambda: run(scale, *inputs)


def peak_bytes() -> int:
    """Not getrusage: its figure survives exec, so it is never below that of the parent."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=[*LOADERS, "library"])
    parser.add_argument("path", type=Path)
    parser.add_argument("scale", type=int)
    parser.add_argument("--script", action="store_true", help="time the import itself")
    parser.add_argument("--inputs", metavar="FILE", help="its make(scale) gives more arguments")
    parser.add_argument("--user", type=Path, metavar="FILE", help="has the run() for a package")
    parser.add_argument("--path", action="append", default=[], dest="folders", help="for imports")
    work = prepare(parser.parse_args())
    start = time.process_time()
    checksum = work()
    seconds = time.process_time() - start
    print(json.dumps({"seconds": seconds, "peak_bytes": peak_bytes(), "checksum": checksum}))


if __name__ == "__main__":
    main()
