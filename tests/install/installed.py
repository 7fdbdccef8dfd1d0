"""Clean virtual environments, and what any installed copy of the compiler has to do in one."""

import shlex
import shutil
from pathlib import Path

from support import ROOT, Python
from support.installs import quick_variables
from support.processes import run

RUN_EXAMPLE = """
import types, division
print(division.count_primes(100), type(division.is_prime) is types.FunctionType)
"""
EXAMPLE = ROOT / "examples" / "pip_project" / "src" / "primes" / "division.py"
SUMMARY = ROOT / "examples" / "plugins" / "summarise_locals.py"


def clean_environment(base, folder):
    base.run("-m", "venv", folder)
    return Python.find(folder / "bin" / "python")


def pip_install(user, requirement):
    """Gives the command that it installs."""
    user.run("-m", "pip", "install", "--no-cache-dir", requirement, env=quick_variables())
    return Path(user.executable).with_name("py2cpp")


def check_compiles(command, user, folder, env=None):
    """Nobody names the interpreter: the compiler has to choose the user's."""
    shutil.copy(EXAMPLE, folder)
    run([command, EXAMPLE.name, "-o", "out", "--strict"], cwd=folder, env=env)
    assert (folder / "out" / f"{EXAMPLE.stem}{user.extension_suffix}").exists()
    assert user.run("-c", RUN_EXAMPLE, path=[folder / "out"]).stdout == "25 False\n"

    plugin = shlex.join([user.executable, "-S", str(SUMMARY), "int"])
    done = run([command, EXAMPLE.name, "-o", "out", "--plugin", plugin], cwd=folder, env=env)
    assert "note: count_primes has limit: int" in done.stderr

    cmake_folder = Path(run([command, "--cmakedir"]).stdout.strip())
    assert cmake_folder.is_relative_to(folder)
    assert (cmake_folder / "py2cppConfig.cmake").exists()
