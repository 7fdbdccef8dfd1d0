"""Each frontend and each backend, end to end. tests/suites has every combination."""

from backend.building import Environment
from backend.frontends import check_editable, check_wheel
from support import ROOT, pythons

EXAMPLE = ROOT / "examples" / "pip_project"
SHOW_ORIGIN = "import primes.division as module; print(module.__spec__.origin, end='')"


def test_pip_installs_the_example(python, tmp_path):
    user = Environment.create(python, tmp_path / "venv", "pip")
    user.run("-m", "pip", "install", EXAMPLE)
    assert user.run("-m", "primes", "1000").stdout.startswith("168 primes below 1000")
    assert user.run("-c", SHOW_ORIGIN).stdout.endswith(python.extension_suffix)
    assert "py2cpp" not in user.uv("pip", "list").stdout


def test_pip_over_hatchling_which_hides_its_metadata_hook_from_pip(tmp_path):
    check_wheel(pythons()[0], "pip", "hatchling", False, tmp_path)


def test_build_over_flit(tmp_path):
    check_wheel(pythons()[0], "build", "flit", False, tmp_path)


def test_uv_over_setuptools(tmp_path):
    check_wheel(pythons()[0], "uv", "setuptools", True, tmp_path)


def test_an_editable_install_follows_edits(tmp_path):
    check_editable(pythons()[0], "uv", "setuptools", True, tmp_path)
