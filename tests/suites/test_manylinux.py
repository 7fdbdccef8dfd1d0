"""With conda-forge's toolchain for an old glibc, auditwheel accepts a wheel as manylinux_2_28."""

import os
import shutil

import pytest

from backend.building import Environment, download, offline, only
from support import BUILD, ROOT, install_once
from support.processes import run

pytestmark = pytest.mark.skipif(not shutil.which("micromamba"), reason="it needs micromamba")

EXAMPLE = ROOT / "examples" / "pip_project"
PLATFORM = "manylinux_2_28_x86_64"
IS_COMPILED = "import primes, types; print(type(primes.is_prime) is not types.FunctionType)"


def old_toolchain():
    prefix = BUILD / "toolchains" / "glibc-2.28"
    wanted = "gxx_linux-64", "sysroot_linux-64=2.28"
    command = ["micromamba", "create", "--yes", "-p", prefix, "-c", "conda-forge", *wanted]
    install_once(prefix, lambda: run(command))
    return prefix / "bin" / "x86_64-conda-linux-gnu-g++"


def auditwheel(python, folder, *arguments):
    auditor = Environment.create(python, folder)
    tools = ("auditwheel", "patchelf")
    auditor.uv("pip", "install", *tools, env=offline(download(tools)))
    with_patchelf = {"PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    auditor.run("-m", "auditwheel", *arguments, env=with_patchelf)


def test_the_repaired_wheel_installs_and_runs_compiled(python, tmp_path):
    builder = Environment.shared(python, "pip", "build")
    builder.run("-m", "pip", "wheel", EXAMPLE, "-w", tmp_path, f"-Ccxx={old_toolchain()}")
    repair = ("repair", "--plat", PLATFORM, "-w", tmp_path / "repaired")
    auditwheel(python, tmp_path / "auditor", *repair, only(tmp_path.glob("*.whl")))

    wheel = only(tmp_path.glob("repaired/*.whl"))
    assert PLATFORM in wheel.name
    user = Environment.create(python, tmp_path / "venv", wheel)
    assert user.run("-m", "primes", "1000").stdout.startswith("168 primes below 1000")
    assert user.run("-c", IS_COMPILED).stdout == "True\n"
