"""A user's CMake project that finds the compiler under test."""

from dataclasses import dataclass
from pathlib import Path

import pybind11

from support.compiler import Compiler
from support.processes import run

HEADER = """
cmake_minimum_required(VERSION 3.21)
project(trial LANGUAGES CXX)
find_package(py2cpp CONFIG REQUIRED)
"""


@dataclass(frozen=True)
class Project:
    compiler: Compiler
    source: Path

    @property
    def binary(self):
        return self.source.with_name("build folder")

    def configure(self, *options, generator="Ninja", cxx="clang++-19", flags="-O0", check=True):
        """Optimising the runtime would take most of a test's time."""
        settings = {
            "py2cpp_DIR": self.compiler.run("--cmakedir").stdout.strip(),
            "pybind11_DIR": pybind11.get_cmake_dir(),
            "Python_EXECUTABLE": self.compiler.python.executable,
            "CMAKE_CXX_COMPILER": cxx,
            "CMAKE_CXX_FLAGS": flags,
        }
        definitions = [f"-D{name}={value}" for name, value in settings.items()]
        command = ["cmake", "-S", self.source, "-B", self.binary, "-G", generator]
        return run([*command, *definitions, *options], check=check)

    def build(self, check=True):
        return run(["cmake", "--build", self.binary], check=check)

    def rebuilt_files(self):
        """Builds, and gives the names of the objects and extensions that were written."""

        def dates():
            files = [*self.binary.rglob("*.o"), *self.binary.rglob("*.so")]
            return {(path, path.stat().st_mtime_ns) for path in files}

        before = dates()
        self.build()
        return {path.name for path, _ in dates() - before}

    def evaluate(self, code, folder=None):
        return self.compiler.python.run("-c", code, path=[folder or self.binary]).stdout
