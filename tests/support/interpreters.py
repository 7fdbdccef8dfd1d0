"""The interpreters that the tests build for and run."""

import functools
import os
import sys
from dataclasses import dataclass

from support.processes import run

DESCRIBE = """
import sys, sysconfig
print(sys.executable, *sys.version_info[:3], sysconfig.get_config_var("EXT_SUFFIX"), sep="\\n")
"""


@dataclass(frozen=True)
class Python:
    executable: str
    version: tuple[int, int, int]
    extension_suffix: str

    @classmethod
    def find(cls, name):
        executable, *version, suffix = run([name, "-I", "-c", DESCRIBE]).stdout.splitlines()
        return cls(executable, tuple(map(int, version)), suffix)

    def __str__(self):
        return "py{}.{}.{}".format(*self.version)

    def run(self, *arguments, path=(), env=None, **options):
        """Runs a fresh process that imports from the folders in `path`, and not from its own."""
        settings = {
            "PYTHONPATH": os.pathsep.join(map(str, path)),
            "PYTHONSAFEPATH": 1,
            "PYTHONHASHSEED": 0,
            "PYTHONUTF8": 1,
            "PYTHONDONTWRITEBYTECODE": 1,
            "PYTHONFAULTHANDLER": 1,
        }
        return run([self.executable, *arguments], env=settings | (env or {}), **options)


@functools.cache
def pythons():
    """Those in PY2CPP_TEST_PYTHONS, or else the one that runs the tests."""
    names = os.environ.get("PY2CPP_TEST_PYTHONS") or sys.executable
    return [Python.find(name) for name in names.split(os.pathsep)]
