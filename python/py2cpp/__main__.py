"""Starts the compiler, which is a native program inside this package."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

COMPILER = Path(__file__).parent / "bin" / "py2cpp"
DEBIAN_PACKAGES = {
    "libLLVM": "libllvm19",
    "libclang-cpp": "libclang-cpp19",
    "libstdc++": "libstdc++6",
}


def missing_libraries() -> list[str]:
    """With this variable set, the dynamic loader lists a program's libraries and runs nothing."""
    listing = subprocess.run(
        [COMPILER],
        env=os.environ | {"LD_TRACE_LOADED_OBJECTS": "1"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    return re.findall(r"(\S+) => not found", os.fsdecode(listing.stdout))


def explain(libraries: list[str]) -> str:
    # Any other library is one that LLVM needs, and comes with it.
    packages = {DEBIAN_PACKAGES.get(name.partition(".so")[0], "libllvm19") for name in libraries}
    return (
        f"py2cpp: error: cannot find {', '.join(libraries)}; "
        f"on Debian and Ubuntu, install {' '.join(sorted(packages))}"
    )


def main() -> NoReturn:
    try:
        if libraries := missing_libraries():
            sys.exit(explain(libraries))
        # Python ignores these, and the compiler would inherit that.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        # The user's own --python comes later, and so wins.
        os.execv(COMPILER, [str(COMPILER), f"--python={sys.executable}", *sys.argv[1:]])
    except OSError as error:
        sys.exit(f"py2cpp: error: cannot start '{COMPILER}': {error.strerror}")


if __name__ == "__main__":
    main()
