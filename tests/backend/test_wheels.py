"""What is in the wheels that the hooks build."""

import os
import re
import shutil
import stat
import tarfile
import zipfile
from dataclasses import replace

import pytest
from wheel.wheelfile import WheelFile

from backend.building import (
    BACKENDS,
    Environment,
    compiled_tag,
    extensions_in,
    only,
    read_wheel,
    write_project,
)
from support import write_files

# It skips the trial build, which test_pure_wheels.py covers.
ALWAYS = 'compile = "always"'
EPOCH = {"SOURCE_DATE_EPOCH": 1_700_000_000}


@pytest.mark.parametrize("backend", BACKENDS)
def test_adds_only_extensions_and_agrees_with_its_metadata(builder, backend, tmp_path):
    project = write_project(tmp_path / "shop", backend, ALWAYS)
    prepare = builder.call_hook(
        "prepare_metadata_for_build_wheel", project, metadata_directory=tmp_path
    )
    dist_info = tmp_path / prepare.result
    promised = {f"{dist_info.name}/{path.name}": path.read_bytes() for path in dist_info.iterdir()}
    wheel = builder.build_wheel(project, metadata_directory=dist_info).wheel
    files = read_wheel(wheel)

    tag = compiled_tag(builder.python)
    assert wheel.name == f"shop-1.2-{tag}.whl"
    assert list(wheel.parent.iterdir()) == [wheel]
    assert "shop-1.2.dist-info/METADATA" in promised
    assert promised.items() <= files.items()
    assert f"Root-Is-Purelib: false\nTag: {tag}\n" in files["shop-1.2.dist-info/WHEEL"].decode()
    with WheelFile(wheel) as archive:  # Reading checks RECORD.
        assert {name: archive.read(name) for name in archive.namelist()} == files

    pure = read_wheel(builder.build_wheel(project, {"compile": "never"}).wheel)
    assert files.keys() ^ pure.keys() == {f"shop/__init__{builder.python.extension_suffix}"}
    changed = {name for name in pure if pure[name] != files[name]}
    assert changed == {"shop-1.2.dist-info/RECORD", "shop-1.2.dist-info/WHEEL"}


def test_leaves_tests_and_excluded_modules_as_source(builder, tmp_path):
    left = ("tests/helpers.py", "conftest.py", "test_tax.py", "slow.py", "messages_pb2.py")
    files = dict.fromkeys((*left, "test_rig/tax.py"), "import absent_dependency\n")
    settings = f'{ALWAYS}\nexclude = ["src/shop/slow.py", "*_pb2.py", "shop/typo.py"]'
    done = builder.build_wheel(write_project(tmp_path / "shop", "flit", settings, files))

    assert extensions_in(done.wheel) == ["shop/__init__", "shop/test_rig/tax"]
    assert {f"shop/{name}" for name in left} <= read_wheel(done.wheel).keys()
    assert done.stderr.count("warning") == 1
    assert "exclude: 'shop/typo.py' matches no module" in done.stderr


def test_setup_py_with_an_extension_a_script_and_lone_modules(builder, tmp_path):
    project = write_files(
        tmp_path / "shop",
        {
            "pyproject.toml": f"[tool.py2cpp]\n{ALWAYS}",
            "setup.py": """
                from setuptools import Extension, setup
                from release import VERSION

                setup(
                    name="Old.Shop",
                    version=VERSION,
                    py_modules=["signal", "speedups"],
                    ext_modules=[Extension("speedups", ["speedups.c"])],
                    scripts=["tool.py"],
                )
            """,
            "release.py": "VERSION = '3'",
            "signal.py": "raise SystemExit('imported in place of the standard module')",
            "speedups.py": "# Stands in for the extension.",
            "speedups.c": 'const char* author = "written in C";',
            "tool.py": "#!python\n",
        },
    )
    wheel = builder.build_wheel(project, {"backend.--build-option": "--build-number=7"}).wheel

    assert wheel.name == f"old_shop-3-7-{compiled_tag(builder.python)}.whl"
    assert extensions_in(wheel) == ["signal", "speedups"]
    assert b"written in C" in read_wheel(wheel)[f"speedups{builder.python.extension_suffix}"]
    with zipfile.ZipFile(wheel) as archive:
        script = only(item for item in archive.infolist() if "/scripts/" in item.filename)
    assert script.external_attr >> 16 & stat.S_IXUSR


def test_a_project_named_after_one_of_our_dependencies(builder, tmp_path):
    project = write_project(tmp_path / "shop", "setuptools", ALWAYS, name="packaging")
    (project / "src" / "packaging").rename(project / "packaging")
    (project / "src").rmdir()
    assert extensions_in(builder.build_wheel(project).wheel) == ["packaging/__init__"]


def test_drops_what_compiling_in_place_left(builder, tmp_path):
    files = {"stale.py": "", "own.py": "", "own.cpp": "// The project's own.\n"}
    project = write_project(tmp_path / "shop", "flit", ALWAYS, files)
    builder.run("-m", "py2cpp", "src/shop/stale.py", "-o", "src/shop", cwd=project)
    assert len(list(project.glob("src/shop/stale.*"))) == 3

    wheel = builder.build_wheel(project, {"exclude": ["stale.py", "__init__.py"]}).wheel
    assert extensions_in(wheel) == ["shop/own"]
    assert [name for name in read_wheel(wheel) if name.endswith(".cpp")] == ["shop/own.cpp"]


def test_a_relative_cache_folder_stays_out_of_the_wheel(builder, tmp_path):
    project = write_project(tmp_path / "shop", "flit", ALWAYS)
    env = {"PY2CPP_CACHE_DIR": "kept", "PY2CPP_CXXFLAGS": "-O0"}
    wheel = builder.build_wheel(project, env=env).wheel
    assert not [name for name in read_wheel(wheel) if name.startswith("kept/")]
    assert list(project.glob("kept/*.pch"))


def test_warns_of_a_module_that_dash_m_cannot_run(builder, tmp_path):
    script = "if __name__ == '__main__':\n    pass\n"
    files = {
        "lone.py": script,
        "space/cli.py": script,
        "shop/cli.py": script,
        "shop/__init__.py": "",
    }
    project = write_files(tmp_path / "tools", {f"src/{name}": text for name, text in files.items()})
    write_files(project, {"pyproject.toml": f"[tool.py2cpp]\n{ALWAYS}"})
    done = builder.build_wheel(project)
    assert re.findall(r"cannot run (\S+)", done.stdout + done.stderr) == ["lone.py", "space/cli.py"]


def read_only(builder, project):
    """Gives a builder that cannot write to the project, even if the tests run as root."""
    for path in [project, *project.rglob("*")]:
        path.chmod(path.stat().st_mode & ~0o222)
    if os.geteuid() != 0:
        return builder
    launcher = project.with_name("python-without-override")
    launcher.write_text(
        f'#!/bin/sh\nexec setpriv --bounding-set=-dac_override "{builder.python.executable}" "$@"\n'
    )
    launcher.chmod(0o755)
    return Environment(replace(builder.python, executable=str(launcher)))


@pytest.mark.parametrize("backend", BACKENDS)
def test_the_same_wheel_comes_of_a_read_only_tree_and_of_its_sdist(builder, backend, tmp_path):
    project = write_project(tmp_path / "shop", backend, ALWAYS)
    before = sorted(project.rglob("*"))
    reader = read_only(builder, project)
    assert "PermissionError" in reader.run("-c", "open('x', 'w')", cwd=project, check=False).stderr
    direct = reader.build_wheel(project, env=EPOCH).wheel
    sdist = reader.call_hook("build_sdist", project, sdist_directory=tmp_path).result
    assert sorted(project.rglob("*")) == before

    with tarfile.open(tmp_path / sdist) as archive:
        assert not [name for name in archive.getnames() if name.endswith((".so", ".cpp"))]
    shutil.unpack_archive(tmp_path / sdist, tmp_path / "some where")
    elsewhere = EPOCH | {"TMPDIR": tmp_path / "some where", "TZ": "Asia/Tokyo"}
    again = builder.build_wheel(
        tmp_path / "some where" / "shop-1.2", env=elsewhere, prelude="import os; os.umask(0o077)"
    ).wheel
    assert extensions_in(again) == ["shop/__init__"]
    assert again.read_bytes() == direct.read_bytes()


def test_a_syntax_error_fails_the_build(builder, tmp_path):
    project = write_project(tmp_path / "shop", files={"tax.py": "rate = 1)\n"})
    done = builder.build_wheel(project, check=False)
    assert done.returncode == 1
    assert done.stderr.startswith("shop/tax.py:1:9: error: unmatched ')'")
    assert done.stderr.endswith("py2cpp-build: error: py2cpp failed, as shown above\n")
    assert not list(tmp_path.rglob("*.whl"))


def test_nothing_to_compile_is_an_error(builder, tmp_path):
    project = write_project(tmp_path / "shop", "flit", ALWAYS)
    done = builder.build_wheel(project, {"exclude": "shop"}, check=False)
    assert done.returncode == 1
    assert "error: the wheel has no module to compile" in done.stderr
