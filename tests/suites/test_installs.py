"""Each way of installing gives a compiler that works when the checkout is gone.

Each builds the compiler, which ccache makes cheap after the first. tests/install has the wheel.
"""

import os
import sys

import pybind11
import pytest

from install.installed import check_compiles, clean_environment, pip_install
from support import pythons
from support.installs import quick_options, quick_variables, temporary_checkout
from support.processes import run

GIT = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.com")


@pytest.fixture
def user(tmp_path):
    return clean_environment(pythons()[0], tmp_path / "venv")


def test_pip_from_the_checkout(user, tmp_path):
    with temporary_checkout() as checkout:
        command = pip_install(user, checkout)
    check_compiles(command, user, tmp_path)


def test_pip_from_the_sdist(user, tmp_path):
    with temporary_checkout() as checkout:
        run([sys.executable, "-m", "build", "--sdist", "--outdir", tmp_path, checkout])
    (sdist,) = tmp_path.glob("py2cpp_compiler-*.tar.gz")
    check_compiles(pip_install(user, sdist), user, tmp_path)


def test_pip_from_a_git_url(user, tmp_path):
    with temporary_checkout() as checkout:
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=Add all"]):
            run([*GIT, *step], cwd=checkout)
        command = pip_install(user, f"git+{checkout.as_uri()}")
    check_compiles(command, user, tmp_path)


def test_cmake_install(user, tmp_path):
    options = ["-DPY2CPP_BUILD_TESTS=OFF", f"-Dpybind11_DIR={pybind11.get_cmake_dir()}"]
    with temporary_checkout() as checkout:
        for step in (
            ["-B", "build", "-G", "Ninja", *options, *quick_options()],
            ["--build", "build"],
            ["--install", "build", "--prefix", tmp_path / "prefix"],
        ):
            run(["cmake", *step], cwd=checkout, env=quick_variables())
    moved = (tmp_path / "prefix").rename(tmp_path / "moved")
    activated = {"PATH": f"{tmp_path / 'venv' / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    check_compiles(moved / "bin" / "py2cpp", user, tmp_path, activated)
