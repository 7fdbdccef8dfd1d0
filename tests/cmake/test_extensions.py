"""add_py2cpp_module builds extensions, and rebuilds just what an edit affects."""

import shutil

import pytest

from backend.building import Environment, download, offline
from support import ROOT, write_files
from support.cmake import HEADER, Project
from support.processes import run

AREA = """
from geometry import Point, area, polygons
print(area([Point(0.0, 0.0), Point(4.0, 0.0), Point(0.0, 3.0)]), polygons.__spec__.origin[-3:])
"""


def replace_in(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize(("generator", "cxx"), [("Ninja", "g++"), ("Unix Makefiles", "clang++-19")])
def test_the_example_package(py2cpp, tmp_path, generator, cxx):
    source = shutil.copytree(ROOT / "examples" / "cmake_extension", tmp_path / "my project")
    project = Project(py2cpp, source)
    project.configure(generator=generator, cxx=cxx)
    project.build()
    assert project.evaluate(AREA) == "6.0 .so\n"
    assert "Translating" not in project.build().stdout
    assert not project.rebuilt_files()

    (source / "geometry" / "points.py").touch()
    assert not project.rebuilt_files()

    replace_in(source / "geometry" / "points.py", "x: float", "x: complex")
    rebuilt = {name.partition(".")[0] for name in project.rebuilt_files()}
    assert rebuilt == {"points", "polygons"}

    write_files(source, {"geometry/extra/größe.py": "SIZE = 7"})
    project.build()
    write_files(source, {"geometry/units.txt": "metres"})
    project.build()
    run(["cmake", "--install", project.binary, "--prefix", tmp_path / "site"])
    assert (tmp_path / "site" / "geometry" / "units.txt").read_text() == "metres"
    shutil.rmtree(project.binary)
    extra = "import geometry.extra.größe as m; print(m.SIZE, m.__spec__.origin[-3:])"
    assert project.evaluate(AREA + extra, tmp_path / "site") == "6.0 .so\n7 .so\n"


def test_scikit_build_core_finds_the_compiler_unaided(py2cpp, tmp_path):
    user = Environment.create(py2cpp.python, tmp_path / "venv", "pip")
    env = offline(download(("scikit-build-core",))) | {
        "CMAKE_ARGS": "-DCMAKE_CXX_FLAGS_RELEASE=-O0"
    }
    user.run("-m", "pip", "install", ROOT / "examples" / "cmake_extension", env=env)
    assert user.run("-c", AREA).stdout == "6.0 .so\n"


@pytest.mark.parametrize(("generator", "cxx"), [("Ninja", "clang++-19"), ("Unix Makefiles", "g++")])
def test_a_file_gives_an_ordinary_target(py2cpp, tmp_path, generator, cxx):
    files = {
        "CMakeLists.txt": HEADER
        + """
add_py2cpp_module(fast "src/the sums.py" MODULE_NAME pkg.sums DEPENDS notes.txt
                  PY2CPP_ARGS --strict -I "the types")
target_sources(fast PRIVATE own.cpp)
target_compile_options(fast PRIVATE -O2 -march=native -ffp-contract=fast)
install(TARGETS fast DESTINATION pkg)
""",
        "own.cpp": 'extern "C" int own() { try { throw 5; } catch (int n) { return n; } }',
        "notes.txt": "",
        "the types/rates.py": "def rate() -> float:\n    return 0.1",
        "src/the sums.py": """
            from rates import rate

            def error(scale: float, one: float) -> float:
                return rate() * scale - one
        """,
    }
    project = Project(py2cpp, write_files(tmp_path / "source", files))
    project.configure(generator=generator, cxx=cxx)
    project.build()
    site = tmp_path / "site"
    run(["cmake", "--install", project.binary, "--prefix", site])
    shutil.copy(project.source / "the types" / "rates.py", site)
    code = """
import ctypes, pkg.sums as m
print(m.__name__, m.error(10.0, 1.0), ctypes.CDLL(m.__spec__.origin).own())
"""
    assert project.evaluate(code, site) == "pkg.sums 0.0 5\n"

    assert "Translating" not in project.build().stdout
    (project.source / "notes.txt").touch()
    assert "Translating" in project.build().stdout
    replace_in(project.source / "the types" / "rates.py", "float", "int")
    assert "sums.cpp.o" in project.rebuilt_files()

    replace_in(project.source / "src" / "the sums.py", "- one", "- one)")
    failed = project.build(check=False)
    assert "the sums.py:4:32: error: unmatched ')'" in failed.stdout + failed.stderr


@pytest.mark.parametrize(
    ("call", "flags", "message"),
    [
        ("m m.py", "-O2 -ffast-math", "-ffast-math would change Python's floats"),
        ("m m.py", "-Ofast", "-Ofast would change Python's floats"),
        ("m absent.py", "", "absent.py"),
        ("m m.py other.py", "", "unexpected 'other.py'"),
        ("m m.py PY2CPP_ARGS --nonsense", "", "--nonsense"),
        ("m m.py a.h EMBED", "", "EMBED takes no header"),
        ("m m.py m.h", "", "a second module called 'm'"),
        ("m absent.hpp", "", "absent.hpp"),
        ("m a.b.h", "", "'a.b' cannot be a module's name"),
        ("m m.py EMBED MODULE_NAME pkg.m", "", "EMBED takes a top-level module"),
    ],
)
def test_mistakes_are_named(py2cpp, tmp_path, call, flags, message):
    files = {"CMakeLists.txt": f"{HEADER}add_py2cpp_module({call})", "m.py": ""}
    project = Project(py2cpp, write_files(tmp_path / "source", files))
    failed = project.configure(flags=flags, check=False)
    assert failed.returncode != 0
    assert message in " ".join(failed.stderr.split())


def test_fast_math_on_the_target_is_refused(py2cpp, tmp_path):
    lines = "add_py2cpp_module(m m.py)\ntarget_compile_options(m PRIVATE -ffast-math)"
    files = {"CMakeLists.txt": HEADER + lines, "m.py": ""}
    project = Project(py2cpp, write_files(tmp_path / "source", files))
    project.configure()
    assert "would change Python's floats" in project.build(check=False).stdout
