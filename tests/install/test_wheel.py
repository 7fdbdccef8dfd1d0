"""The compiler's wheel works once it is installed, or else names the package that is missing.

tests/suites/test_installs.py has the other ways of installing.
"""

import re
import shutil
from pathlib import Path

import pytest

from install.installed import EXAMPLE, check_compiles, clean_environment, pip_install
from support import ROOT, pythons
from support.installs import compiler_wheel
from support.processes import run


@pytest.fixture(scope="module")
def user(tmp_path_factory):
    user = clean_environment(pythons()[0], tmp_path_factory.mktemp("venv"))
    pip_install(user, compiler_wheel())
    return user


def test_compiles_for_the_interpreter_that_it_is_installed_in(python, tmp_path):
    user = clean_environment(python, tmp_path / "venv")
    check_compiles(pip_install(user, compiler_wheel()), user, tmp_path)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["--help"], 0),
        ([EXAMPLE, "-o", "out", "--emit=cpp"], 0),
        (["absent.py", "-o", "out"], 1),
        (["--no-such-option"], 2),
    ],
)
def test_the_module_equals_the_command(user, arguments, status, tmp_path):
    def outcome(*command):
        done = run([*command, *arguments], cwd=tmp_path, check=False)
        files = {path: path.read_bytes() for path in tmp_path.glob("out/*")}
        shutil.rmtree(tmp_path / "out", ignore_errors=True)
        return done.returncode, done.stdout, done.stderr, files

    as_module = outcome(user.executable, "-m", "py2cpp")
    assert as_module == outcome(Path(user.executable).with_name("py2cpp"))
    assert as_module[0] == status


def test_the_wheel_has_the_compilers_version(user):
    version = compiler_wheel().name.split("-")[1]
    assert user.run("-m", "py2cpp", "--version").stdout == f"py2cpp {version}\n"


def test_the_plugin_library_is_installed_with_its_types(user):
    code = """
import importlib.resources, py2cpp.plugin
print(py2cpp.plugin.run.__name__, (importlib.resources.files("py2cpp") / "py.typed").is_file())
"""
    assert user.run("-I", "-c", code).stdout == "run True\n"


def failure(user, folder, **options):
    done = user.run("-m", "py2cpp", EXAMPLE, "-o", folder / "out", check=False, **options)
    assert done.returncode == 1
    assert not list(folder.glob("out/*"))
    return done.stderr


def failure_without(name, user, folder):
    """Runs a copy of the compiler in which a file's name is misspelt, as if it were missing."""
    package = user.run("-c", "import py2cpp; print(*py2cpp.__path__)").stdout.strip()
    program = shutil.copytree(package, folder / "py2cpp") / "bin" / "py2cpp"
    original = program.read_bytes()
    assert name in original
    program.write_bytes(original.replace(name, name[:-1] + b"_"))
    return failure(user, folder, path=[folder])


@pytest.mark.parametrize(
    ("library", "package"), [("libclang-cpp.so.1", "libclang-cpp19"), ("libLLVM.so.1", "libllvm19")]
)
def test_a_missing_library(user, library, package, tmp_path):
    message = failure_without(library.encode(), user, tmp_path)
    expected = rf"py2cpp: error: cannot find {library[:-1]}\S+; on Debian and Ubuntu, install "
    assert re.fullmatch(f"{expected}{package}\n", message)


def test_a_missing_linker(user, tmp_path):
    assert failure_without(b"/ld.lld", user, tmp_path).endswith("install lld-19\n")


def test_a_missing_standard_library(user, tmp_path):
    empty_system = {"PY2CPP_CXXFLAGS": f"--sysroot={tmp_path}"}
    assert "install clang-19 and g++" in failure(user, tmp_path, env=empty_system)


def test_building_it_without_llvm(tmp_path):
    hide = "-DCMAKE_DISABLE_FIND_PACKAGE_LLVM=ON"
    done = run(["cmake", "-S", ROOT, "-B", tmp_path, hide], check=False)
    assert done.returncode == 1
    assert "needs LLVM 19" in done.stderr
    assert "llvm-19-dev" in done.stderr
