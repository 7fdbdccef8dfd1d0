"""Packages from PyPI build to compiled wheels that pass their tests where py2cpp is absent.

Only `[build-system]` and `[tool.py2cpp]` are changed.
"""

import shutil

import pytest
import tomlkit

from backend.building import Environment, compiled_tag, download, offline, only, read_wheel
from suites.test_real_packages import DIFFERENCES, PACKAGES, Package, install, run_tests
from support import write_files
from support.outcomes import assert_only_known, run_unittests

TOMLI = Package("tomli", "2.4.0", "src/tomli", "")
MDURL = Package("mdurl", "0.1.2", "src/mdurl", "")

HAS_PY2CPP = """
import importlib.util
print(any(map(importlib.util.find_spec, ["py2cpp", "py2cpp_build"])))
"""
USE_MDURL = """
import mdurl
for text in "HTTP://a:b@[::1]:80/x y?q=%zz#é", "//host\\\\path", "mailto:a@b", "%E2%82%AC%C3", "":
    url = mdurl.parse(text, slashes_denote_host=True)
    print(url, mdurl.format(url), mdurl.encode(text), mdurl.decode(text))
"""


def adopt_backend(project):
    """Makes the edit that an author would. Gives what the project required before."""
    path = project / "pyproject.toml"
    document = tomlkit.parse(path.read_text())
    before = document.unwrap().get("build-system", {})
    requirements = before.get("requires", [])
    document["build-system"] = {
        "requires": ["py2cpp-build", *requirements],
        "build-backend": "py2cpp_build",
    }
    if backend := before.get("build-backend"):
        document.setdefault("tool", {})["py2cpp"] = {"backend": backend}
    path.write_text(tomlkit.dumps(document))
    return requirements


def build_wheel(package, python, archive, folder):
    shutil.unpack_archive(archive, folder)
    project = folder / str(package)
    requirements = adopt_backend(project)
    wheels = offline(download(requirements)) if requirements else offline()
    Environment.shared(python, "pip", "build").run(
        *("-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, "-Cstrict=true", project),
        env=wheels,
    )
    wheel = only(folder.glob("*.whl"))
    assert wheel.name == f"{package}-{compiled_tag(python)}.whl"

    files = read_wheel(wheel)
    modules = {name.removesuffix(".py") for name in files if name.endswith(".py")}
    left = {module for module in modules if module + python.extension_suffix not in files}
    assert all(module.endswith("/__main__") or "/tests/" in module for module in left)
    return wheel


def unpack(package, python, folder):
    """Gives an environment for the package's tests, and the folder of its source."""
    tester, archive = install(package, python)
    assert tester.run("-c", HAS_PY2CPP).stdout == "False\n"
    shutil.unpack_archive(archive, folder)
    return tester, folder / str(package) / package.folder


def replace_with_wheel(source, package, python, folder):
    """Installs the wheel in place of the source, where the tests expect to find it."""
    tester, archive = install(package, python)
    wheel = build_wheel(package, python, archive, folder / "build")
    original = source.rename(folder / "original")
    tester.run("-m", "pip", "install", "--no-index", "--target", source.parent, wheel)
    if (original / "tests").exists():
        shutil.copytree(original / "tests", source / "tests", dirs_exist_ok=True)


@pytest.mark.parametrize("package", PACKAGES, ids=str)
def test_same_outcomes(python, package, tmp_path):
    tester, source = unpack(package, python, tmp_path)
    interpreted = run_tests(package, tester, tmp_path / str(package))
    assert interpreted.passed

    replace_with_wheel(source, package, python, tmp_path)
    compiled = run_tests(package, tester, tmp_path / str(package))
    assert compiled.origins[package.name] == f"{source}/__init__{python.extension_suffix}"

    print(f"{package}: {len(compiled.passed)} of {len(interpreted.outcomes)} tests pass compiled")
    different = {test for test, _ in interpreted.outcomes.items() ^ compiled.outcomes.items()}
    assert_only_known(different, DIFFERENCES.get(package.name, {}), compiled)


def test_tomli(python, tmp_path):
    """It is published without its tests, so it stands in for tomllib in the interpreter's."""
    if python.run("-c", "import test.test_tomllib", check=False).returncode != 0:
        pytest.skip(f"{python.executable} has no test.test_tomllib")
    tester, source = unpack(TOMLI, python, tmp_path)
    write_files(source.parent, {"tomllib.py": "import sys, tomli; sys.modules[__name__] = tomli"})
    interpreted = run_unittests(tester, "test.test_tomllib", source.parent)
    assert interpreted.passed

    replace_with_wheel(source, TOMLI, python, tmp_path)
    compiled = run_unittests(tester, "test.test_tomllib", source.parent)
    assert compiled.origins["tomli._parser"].endswith(python.extension_suffix)
    print(f"{TOMLI}: {len(compiled.passed)} of {len(interpreted.outcomes)} tests pass compiled")
    assert compiled.passed == interpreted.passed


def test_mdurl(python, tmp_path):
    """It is published without its tests."""
    tester, source = unpack(MDURL, python, tmp_path)
    interpreted = tester.run("-c", USE_MDURL, path=[source.parent]).stdout
    replace_with_wheel(source, MDURL, python, tmp_path)
    assert tester.run("-c", USE_MDURL, path=[source.parent]).stdout == interpreted
    origin = tester.run("-c", "import mdurl; print(mdurl.__spec__.origin)", path=[source.parent])
    assert origin.stdout == f"{source}/__init__{python.extension_suffix}\n"
