"""Headers in add_py2cpp_module. Each test compiles one binding, once."""

import pytest

from support import write_files
from support.cmake import HEADER, Project
from support.processes import run

LIBRARY = r"""
add_library(base STATIC base.cpp)
set_target_properties(base PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(base PUBLIC "my headers" absent)
target_compile_definitions(base PUBLIC [[UNIT="sq\\ m"]] $<$<COMPILE_LANGUAGE:CXX>:SCALE=10>)
"""
FILES = {
    "base.cpp": "int base() { return 7; }",
    "my headers/object.h": "using Size = int;\n",  # Python has a header of this name.
    "shop/__init__.py": """
        from shop.sizes import scaled

        def total(n: int) -> int:
            return scaled(n) + 1
    """,
    "shop/sizes.hpp": """
        #include <object.h>
        int base();
        inline Size scaled(Size n) { return n * SCALE + base(); }
        inline const char* unit() { return UNIT; }
        #ifdef EXTRA
        inline void extra() {}
        #endif
        #ifndef NDEBUG
        inline void check() {}
        #endif
    """,
}


def make_project(py2cpp, tmp_path, lines):
    files = FILES | {"CMakeLists.txt": HEADER + LIBRARY + lines}
    return Project(py2cpp, write_files(tmp_path / "source", files))


def test_a_package_with_a_header(py2cpp, tmp_path):
    lines = "add_py2cpp_module(fast shop shop/sizes.hpp)\ntarget_link_libraries(fast PRIVATE base)"
    project = make_project(py2cpp, tmp_path, lines)
    project.configure()
    project.build()
    code = "import shop; print(shop.total(2), shop.sizes.unit(), shop.sizes.check())"
    assert project.evaluate(code) == "28 sq\\ m None\n"
    assert "def scaled(" in (project.binary / "shop" / "sizes.pyi").read_text()
    assert "sizes.pyi" in (project.binary / "fast.py2cpp" / "depfile").read_text()
    assert "no work to do" in project.build().stdout


def test_a_header_gives_an_ordinary_target(py2cpp, tmp_path):
    lines = """
add_py2cpp_module(sizes shop/sizes.hpp MODULE_NAME pkg.measures)
target_link_libraries(sizes PRIVATE base)
install(TARGETS sizes DESTINATION pkg)
install(FILES "$<TARGET_PROPERTY:sizes,PY2CPP_STUB>" DESTINATION pkg)
"""
    project = make_project(py2cpp, tmp_path, lines)
    project.configure(generator="Unix Makefiles", cxx="g++")
    project.build()
    site = tmp_path / "site"
    run(["cmake", "--install", project.binary, "--prefix", site])
    assert project.evaluate("from pkg.measures import *; print(scaled(2))", site) == "27\n"
    assert "def scaled(" in (site / "pkg" / "measures.pyi").read_text()
    assert not project.rebuilt_files()


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_changes_read_the_header_again(py2cpp, tmp_path, generator):
    """Only the reading matters here, so `touch` stands in for compiling and linking."""
    lines = """
set(CMAKE_CXX_COMPILE_OBJECT "touch <OBJECT>")
set(CMAKE_CXX_CREATE_SHARED_MODULE "touch <TARGET>")
add_py2cpp_module(sizes shop/sizes.hpp)
target_link_libraries(sizes PRIVATE base)
target_compile_options(sizes PRIVATE ${OPTIONS})
"""
    project = make_project(py2cpp, tmp_path, lines)

    def stub():
        project.build()
        return (project.binary / "sizes.pyi").read_text()

    project.configure(generator=generator)
    assert "def check(" in stub()
    assert "def extra(" not in stub()
    assert "Binding" not in project.build().stdout

    write_files(project.source, {"my headers/object.h": "using Size = double;\n"})
    assert "-> float" in stub()
    options = ("-DCMAKE_BUILD_TYPE=Release", "-DOPTIONS=-fno-gnu-unique;SHELL:-D EXTRA")
    project.configure(*options, generator=generator)
    assert "def extra(" in stub()
    assert "def check(" not in stub()

    write_files(project.source, {"shop/sizes.hpp": "int broken(;\n"})
    failed = project.build(check=False)
    assert failed.returncode != 0
    assert "sizes.hpp:1:12: error" in failed.stdout + failed.stderr
