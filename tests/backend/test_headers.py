"""`headers` in [tool.py2cpp]. The tests share one header, so that the cache compiles it once."""

import shutil
import tarfile
import zipfile

import pytest

from backend.building import (
    BACKENDS,
    Environment,
    compiled_tag,
    extensions_in,
    read_wheel,
    write_project,
)
from support import pythons, write_files
from support.processes import run

SETTINGS = """
headers = ["shop.sizes=native/sizes.hpp"]
include-dirs = ["my headers", "unused"]
defines = ["SCALE=10"]
library-dirs = ["lib"]
libraries = ["base"]
"""
NATIVE = {
    "native/sizes.hpp": """
        #include <types/size.h>
        #ifdef _WIN32
        #include "windows.inc"
        #endif
        extern "C" int base();
        inline Size scaled(Size n) { return n * SCALE + base(); }
    """,
    "native/windows.inc": "",
    "my headers/types/size.h": '#pragma once\n#include "../types/size.h"\nusing Size = int;\n',
    "unused/other.h": "",
    "lib/base.c": "int base(void) { return 7; }",
}
USE = "from shop.sizes import scaled; print(scaled(2))"


def write_shop(folder, backend="flit"):
    return write_files(write_project(folder, backend, SETTINGS), NATIVE)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = write_shop(tmp_path_factory.mktemp("headers") / "shop")
    run(["clang-19", "-c", "-fPIC", "base.c"], cwd=folder / "lib")
    run(["ar", "rcs", "libbase.a", "base.o"], cwd=folder / "lib")
    stale = {"sizes.pyi": "# Written by py2cpp from a header.\n", "sizes.abi3.so": "_py2cpp_"}
    write_files(folder / "src" / "shop", stale)
    return folder


@pytest.mark.parametrize(("mode", "compiled"), [("auto", ["shop/__init__"]), ("never", [])])
def test_the_wheel_has_the_binding_and_its_stub(builder, project, tmp_path, mode, compiled):
    wheel = builder.build_wheel(project, {"compile": mode}).wheel
    assert wheel.name == f"shop-1.2-{compiled_tag(builder.python)}.whl"
    assert extensions_in(wheel) == [*compiled, "shop/sizes"]
    files = read_wheel(wheel)
    assert b"def scaled(" in files["shop/sizes.pyi"]
    assert not [name for name, content in files.items() if bytes(project) in content]
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    assert builder.run("-c", USE, path=[tmp_path]).stdout == "27\n"


def test_an_editable_install_has_them_too(builder, project, tmp_path):
    before = sorted(project.rglob("*"))
    needed = builder.call_hook("get_requires_for_build_editable", project).result
    assert needed == ["py2cpp-compiler>=0.1,<0.2"]
    wheel = builder.call_hook("build_editable", project, wheel_directory=tmp_path).result
    assert sorted(project.rglob("*")) == before
    assert b"def scaled(" in read_wheel(tmp_path / wheel)["shop-stubs/sizes.pyi"]

    user = Environment.create(pythons()[0], tmp_path / "venv", tmp_path / wheel)
    done = user.run("-B", "-c", f"{USE}; import shop; print(shop.__file__)")
    assert done.stdout == f"27\n{project}/src/shop/__init__.py\n"


@pytest.mark.parametrize("backend", BACKENDS)
def test_the_sdist_has_the_header_and_what_it_includes(builder, backend, tmp_path):
    project = write_shop(tmp_path / "shop", backend)
    sdist = tmp_path / builder.call_hook("build_sdist", project, sdist_directory=tmp_path).result
    with tarfile.open(sdist) as archive:
        assert len(set(archive.getnames())) == len(archive.getnames())
    shutil.unpack_archive(sdist, tmp_path)
    for name in ("native/sizes.hpp", "native/windows.inc", "my headers/types/size.h"):
        assert (tmp_path / "shop-1.2" / name).read_text() == (project / name).read_text()
    assert (tmp_path / "shop-1.2" / "unused").is_dir()
    assert (tmp_path / "shop-1.2" / "src" / "shop" / "__init__.py").is_file()


def test_no_wheel_is_pure_unless_the_headers_are_dropped(tmp_path):
    project = write_shop(tmp_path / "shop")
    builder = Environment.shared(pythons()[0], "py2cpp-build", "flit_core")
    for hook in ("build_wheel", "build_editable"):
        done = builder.call_hook(hook, project, wheel_directory=tmp_path, check=False)
        assert done.stderr.endswith("have to be compiled, but py2cpp-compiler is not installed\n")
    assert builder.build_wheel(project, {"headers": ""}).wheel.name.endswith("-none-any.whl")


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        (["absent.h"], "there is no file 'absent.h'"),
        (["pyproject.toml"], "'pyproject.toml' does not end in .h, .hh, .hpp, .hxx"),
        (["my-lib.h"], "'my-lib.h' is not named as a module is; write 'MODULE=my-lib.h'"),
        (["src/shop/a/b.h", "shop.a.b=my-lib.h"], "would both be 'shop.a.b'"),
        (["shpo.a=my-lib.h"], "but the wheel has no package 'shpo'"),
        (["shop=my-lib.h"], "but the wheel has a package of that name"),
        (["shop.own=my-lib.h"], "but the wheel has an extension of that name"),
        (["src/shop/a/b.h"], "src/shop/a/b.h:1:12: error"),
    ],
)
def test_mistakes_are_named(builder, tmp_path, entries, message):
    project = write_project(tmp_path / "shop", files={"a/b.h": "int broken(;", "own.so": ""})
    write_files(project, {"my-lib.h": ""})
    done = builder.build_wheel(project, {"headers": entries}, check=False)
    assert done.returncode == 1
    assert message in done.stderr
