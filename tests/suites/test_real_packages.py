"""Packages from PyPI, compiled whole and unmodified, give each of their tests the same outcome."""

import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from support import BUILD, Python, install_once
from support.outcomes import SUITES, Run, assert_only_known, read_known, run_unittests

DOWNLOADS = BUILD / "tests" / "packages"
DIFFERENCES = read_known("package_differences.toml")


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    folder: str
    pytest_arguments: str
    requirements: tuple[str, ...] = ()

    def __str__(self):
        return f"{self.name}-{self.version}"


# They lie inside the package, which pytest would not take for one once its __init__.py has gone.
H11_TESTS = (
    "h11/tests --ignore=h11/tests/test_against_stdlib_http.py -o consider_namespace_packages=true"
)
# tomli and mdurl are published without their tests. tomlkit and idna take their places.
PACKAGES = [
    Package("idna", "3.10", "idna", "tests"),
    Package("tomlkit", "0.13.3", "tomlkit", "tests", ("pyyaml",)),
    Package("semver", "3.0.4", "src/semver", "tests -o addopts= --import-mode=importlib"),
    Package("h11", "0.16.0", "h11", H11_TESTS),
    Package("packaging", "26.3", "src/packaging", "tests", ("pretend", "tomli-w", "hypothesis")),
]


def install(package, python):
    """Makes a virtual environment that holds the source distribution and what its tests need."""
    home = DOWNLOADS / f"{package}-{python}"

    def make_home():
        python.run("-m", "venv", home / "venv")
        inner = Python.find(home / "venv" / "bin" / "python")
        inner.run("-m", "pip", "install", "pytest", *package.requirements)
        only_source = ("--no-deps", "--no-binary", package.name, "--dest", home)
        inner.run("-m", "pip", "download", *only_source, f"{package.name}=={package.version}")

    install_once(home, make_home)
    return Python.find(home / "venv" / "bin" / "python"), home / f"{package}.tar.gz"


def run_tests(package, python, project):
    output = project / "outcomes.json"
    done = python.run(
        *("-m", "pytest", "-q", "-p", "pytest_outcomes", "-p", "no:cacheprovider"),
        *package.pytest_arguments.split(),
        path=[(project / package.folder).parent, SUITES / "inside"],
        env={"OUTCOMES": output},
        cwd=project,
        check=False,
    )
    # 1 means that some tests failed, which they may do interpreted too.
    assert done.returncode in (0, 1), done.stdout[-4000:] + done.stderr[-4000:]
    return Run.read(output)


def build_extensions(compiler, source):
    compiler.compile(source, source.parent, "--exclude", "tests")
    return compiler.python.extension_suffix


def replace_with_bytecode(compiler, source):
    compiler.compile(source, source.parent, "--exclude", "tests", "--emit=pyc")
    for file in source.rglob("*.pyc"):
        file.with_suffix(".py").unlink(missing_ok=True)
    return ".pyc"


@pytest.mark.parametrize("build", [build_extensions, replace_with_bytecode])
@pytest.mark.parametrize("package", PACKAGES, ids=str)
def test_same_outcomes(compiler, package, build, tmp_path):
    python, archive = install(package, compiler.python)
    shutil.unpack_archive(archive, tmp_path)
    project = tmp_path / str(package)
    interpreted = run_tests(package, python, project)
    assert interpreted.passed

    source = project / package.folder
    suffix = build(compiler, source)
    compiled = run_tests(package, python, project)
    assert compiled.origins[package.name] == f"{source}/__init__{suffix}"

    print(f"{len(compiled.passed)} of {len(interpreted.outcomes)} tests pass compiled")
    different = {test for test, _ in interpreted.outcomes.items() ^ compiled.outcomes.items()}
    assert_only_known(different, DIFFERENCES.get(package.name, {}), compiled)


@pytest.mark.parametrize("product", ["module", "pyc"])
def test_tomllib(compiler, product, tmp_path):
    """It is tomli's code, and some interpreters come with its tests."""
    python = compiler.python
    if python.run("-c", "import test.test_tomllib", check=False).returncode != 0:
        pytest.skip(f"{python.executable} has no test.test_tomllib")
    source = Path(python.run("-c", "import tomllib; print(*tomllib.__path__)").stdout.strip())

    interpreted = run_unittests(python, "test.test_tomllib", tmp_path)
    assert interpreted.passed
    compiler.compile(source, tmp_path, f"--emit={product}")
    compiled = run_unittests(python, "test.test_tomllib", tmp_path)
    suffix = ".pyc" if product == "pyc" else python.extension_suffix
    assert compiled.origins["tomllib._parser"].endswith(suffix)
    assert compiled.outcomes == interpreted.outcomes
