"""Where it cannot compile, the backend builds a pure wheel and says why, unless told to insist."""

import pytest

from backend.building import Environment, extensions_in, read_wheel, write_project
from support import pythons

PURE = "shop-1.2-py2.py3-none-any.whl"
PRETEND = "import platform, sys, sysconfig; from py2cpp_build import support; "
ELSEWHERE = {
    "win-amd64": "sysconfig.get_platform = lambda: 'win-amd64'",
    "linux-aarch64": "sysconfig.get_platform = lambda: 'linux-aarch64'",
    "32-bit Python": "sys.maxsize = 2**31 - 1",
    "Linux without glibc": "platform.libc_ver = lambda: ('', '')",
    "PyPy": "platform.python_implementation = lambda: 'PyPy'",
    "Python 3.99": "sys.version_info = (3, 99, 0)",
    "free-threaded Python": "sysconfig.get_config_vars()['Py_GIL_DISABLED'] = 1",
}


@pytest.fixture
def project(tmp_path):
    return write_project(tmp_path / "shop")


def test_only_a_compiled_wheel_requires_the_compiler(builder, project):
    def requirements(product, **config):
        hook = f"get_requires_for_build_{product}"
        return builder.call_hook(hook, project, config_settings=config).result

    assert requirements("wheel") == ["py2cpp-compiler>=0.1,<0.2"]
    assert requirements("wheel", compile="never") == []
    assert requirements("sdist") == requirements("editable") == []


@pytest.mark.parametrize("place", ELSEWHERE)
def test_an_unsupported_platform(builder, project, place):
    prelude = PRETEND + ELSEWHERE[place]
    assert builder.call_hook("get_requires_for_build_wheel", project, prelude=prelude).result == []
    done = builder.build_wheel(project, prelude=prelude)
    assert (done.wheel.name, extensions_in(done.wheel)) == (PURE, [])
    assert f"building a pure wheel: py2cpp does not support {place}\n" in done.stderr


def test_always_refuses_an_unsupported_platform(builder, project):
    prelude = PRETEND + ELSEWHERE["PyPy"]
    done = builder.build_wheel(project, {"compile": "always"}, prelude=prelude, check=False)
    assert done.returncode == 1
    assert done.stderr.endswith("error: compile is 'always', but py2cpp does not support PyPy\n")


def test_the_compiler_is_not_installed(project):
    builder = Environment.shared(pythons()[0], "py2cpp-build", "flit_core")
    done = builder.build_wheel(project)
    assert done.wheel.name == PURE
    assert "building a pure wheel: py2cpp-compiler is not installed" in done.stderr
    insisting = builder.build_wheel(project, {"compile": "always"}, check=False)
    assert "error: compile is 'always', but py2cpp-compiler is not installed" in insisting.stderr


def test_the_toolchain_does_not_work(builder, project, tmp_path):
    broken = {"PY2CPP_CXXFLAGS": "-fno-such-flag"}
    prepare = builder.call_hook(
        "prepare_metadata_for_build_wheel", project, metadata_directory=tmp_path, env=broken
    )
    done = builder.build_wheel(project, env=broken)
    assert done.wheel.name == PURE
    assert "building a pure wheel: the compiler does not work here" in done.stderr
    assert "no-such-flag" in done.stderr
    tags = f"{prepare.result}/WHEEL"
    assert (tmp_path / tags).read_bytes() == read_wheel(done.wheel)[tags]

    insisting = builder.build_wheel(project, {"compile": "always"}, env=broken, check=False)
    assert "error: py2cpp failed" in insisting.stderr
