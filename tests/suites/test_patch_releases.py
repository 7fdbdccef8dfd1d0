"""An extension runs, compiled, on the first and the latest patch release of its Python version."""

import shutil

import pytest

from support import BUILD, Python, install_once, run_main, write_files
from support.cases import cases_for_each_python
from support.processes import run

pytestmark = pytest.mark.skipif(not shutil.which("micromamba"), reason="it needs micromamba")


def install(version, patch):
    prefix = BUILD / "pythons" / f"{version}.{patch.replace('*', 'latest')}"
    wanted = f"python={version}.{patch}", f"python_abi={version}=*_cp{version.replace('.', '')}"
    command = ["micromamba", "create", "--yes", "-p", prefix, "-c", "conda-forge", *wanted]
    install_once(prefix, lambda: run(command))
    return Python.find(prefix / "bin" / "python")


def other_releases(python):
    return [install(f"3.{python.version[1]}", patch) for patch in ("0", "*")]


def test_does_not_fall_back_to_bytecode(compiler, tmp_path):
    source = write_files(tmp_path, {"tiny.py": "def f(): pass\n"}) / "tiny.py"
    compiler.compile(source, tmp_path / "out")
    program = "import tiny, types; print(type(tiny.f) is types.FunctionType)"
    for other in other_releases(compiler.python):
        assert other.run("-c", program, path=[tmp_path / "out"]).stdout == "False\n", other


@pytest.mark.parametrize(("python", "case"), cases_for_each_python())
def test_same_output(compiler, case, tmp_path):
    compiler.compile(case, tmp_path)
    for other in other_releases(compiler.python):
        assert run_main(other, case, tmp_path).stdout == run_main(other, case).stdout, other
