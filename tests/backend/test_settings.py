"""[tool.py2cpp] and -C: what they pass on, and how mistakes in them are reported."""

import json

import pytest

from backend.building import Environment, write_project
from support import pythons, write_files

# Stands in for the compiler.
RECORD_ARGUMENTS = """
from py2cpp_build import compiler
record = "import json, sys; print(json.dumps(sys.argv[1:])); sys.exit(1)"
compiler.COMMAND = (sys.executable, "-c", record)
"""

OWN_BACKEND = """
import sys

def get_requires_for_build_sdist(config_settings):
    return [repr(config_settings), repr(sys.stdin.read())]

def build_sdist(sdist_directory, config_settings):
    raise ValueError("no sdist today")
"""


def failure(builder, project, hook="get_requires_for_build_wheel", **arguments):
    done = builder.call_hook(hook, project, check=False, **arguments)
    assert done.returncode == 1
    return done.stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("exlude = []", "unknown key 'exlude'; did you mean 'exclude'?"),
        ("exclude = 'a.py'", "'exclude' must be a list of strings that are not empty, not 'a.py'"),
        ("compile = true", "'compile' must be auto, always or never, not True"),
        ("optimize = 4", "'optimize' must be 0, 1, 2, 3, s or z, not 4"),
        ("jobs = 0", "'jobs' must be a positive number, not 0"),
        ("strict = 'maybe'", "'strict' must be true or false, not 'maybe'"),
        ("march = 3", "'march' must be a string that is not empty, not 3"),
        ("backend = 'py2cpp_build'", "'backend' must be the project's own backend"),
    ],
)
def test_mistakes_in_the_table(builder, tmp_path, line, message):
    project = write_project(tmp_path, "setuptools", line)
    assert failure(builder, project).startswith(f"py2cpp-build: error: [tool.py2cpp]: {message}")


@pytest.mark.parametrize(
    ("config", "ending"),
    [
        ({"optimise": "1"}, "-C: unknown key 'optimise'; did you mean 'optimize'?"),
        ({"wheel.tag": "1"}, "for the project's own backend, write 'backend.wheel.tag'"),
        ({"jobs": "many"}, "-C: 'jobs' must be a positive number, not 'many'"),
        ({"backend": "absent.api"}, "No module named 'absent'"),
    ],
)
def test_mistakes_on_the_command_line(builder, tmp_path, config, ending):
    assert failure(builder, write_project(tmp_path), config_settings=config).endswith(f"{ending}\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [("[tool", "cannot read pyproject.toml: "), ("tool.py2cpp = 1", "must be a table")],
)
def test_a_malformed_pyproject(builder, tmp_path, text, message):
    assert message in failure(builder, write_files(tmp_path, {"pyproject.toml": text}))


def test_options_reach_the_compiler_and_the_command_line_wins(builder, tmp_path):
    table = "optimize = 3\nstrict = true\njobs = 2\nexclude = ['a.py']\ncxx = 'tools/g++'"
    project = write_project(tmp_path / "shop", "flit", table)
    config = {"optimize": ["0", "s"], "march": "native", "debug-info": "true", "cache": "false"}
    done = builder.build_wheel(
        project, config | {"exclude": ["b.py", "c.py"]}, prelude=RECORD_ARGUMENTS, check=False
    )
    package, _output, *options = json.loads(done.stdout)
    assert package == "shop"
    assert set(options) == {
        *(f"--exclude={pattern}" for pattern in ("test", "tests", "b.py", "c.py")),
        *("--optimize=s", "--march=native", "--jobs=2", f"--cxx={project}/tools/g++"),
        *("--strict", "--debug-info", "--no-cache"),
    }


def test_a_bad_option_for_the_compiler_does_not_give_a_pure_wheel(builder, tmp_path):
    done = builder.build_wheel(write_project(tmp_path / "shop"), {"march": "z80"}, check=False)
    assert done.returncode == 1
    assert "not 'z80'" in done.stderr


@pytest.fixture
def own_backend(tmp_path):
    table = "[tool.py2cpp]\nbackend = 'own'\nbackend-path = ['tools']"
    return write_files(tmp_path, {"pyproject.toml": table, "tools/own.py": OWN_BACKEND})


def test_the_backend_gets_its_settings_and_no_input(builder, own_backend):
    done = builder.call_hook(
        "get_requires_for_build_sdist",
        own_backend,
        config_settings={"backend.colour": "red", "editable_mode": "strict", "jobs": "1"},
        prelude="import os; os.dup2(os.open('pyproject.toml', os.O_RDONLY), 0)",
    )
    assert done.result == ["{'colour': 'red', 'editable_mode': 'strict'}", "''"]


def test_the_backend_fails_or_lacks_a_hook(builder, own_backend):
    assert failure(builder, own_backend, "build_sdist", sdist_directory=".").endswith(
        "no sdist today\npy2cpp-build: error: the backend 'own' failed, as shown above\n"
    )
    assert failure(builder, own_backend, "build_editable", wheel_directory=".") == (
        "py2cpp-build: error: the backend 'own' has no build_editable\n"
    )


def test_setuptools_is_asked_for_if_the_project_names_no_backend(tmp_path):
    builder = Environment.shared(pythons()[0], "py2cpp-build", "flit_core")
    project = write_project(tmp_path, "setuptools")
    assert builder.call_hook("get_requires_for_build_sdist", project).result == ["setuptools>=64"]
