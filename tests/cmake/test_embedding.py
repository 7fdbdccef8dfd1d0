"""With EMBED, a C++ program has the modules built in."""

import shutil

from support import ROOT, write_files
from support.cmake import HEADER, Project
from support.processes import run

MAIN = """
#include <Python.h>

int main(int, char** argv) {
  Py_Initialize();
  return PyRun_SimpleString(argv[1]) || Py_FinalizeEx();
}
"""


def test_the_example_catches_the_exception(py2cpp, tmp_path):
    source = shutil.copytree(ROOT / "examples" / "cmake_embed", tmp_path / "source")
    project = Project(py2cpp, source)
    project.configure(cxx="g++")
    project.build()
    assert not project.rebuilt_files()
    shutil.rmtree(source)
    lines = run([project.binary / "repayments"]).stdout.splitlines()
    assert lines == ["196 months", "refused: 500.00 a month does not cover the interest"]


def test_a_package_and_a_module_in_one_program(py2cpp, tmp_path):
    files = {
        "CMakeLists.txt": HEADER
        + """
add_py2cpp_module(shop shop EMBED)
add_py2cpp_module(tax tax.py EMBED)
add_executable(program main.cpp)
target_link_libraries(program PRIVATE shop tax)
""",
        "main.cpp": MAIN,
        "tax.py": "def add(price: int) -> int:\n    return price + 100 // price",
        "shop/__init__.py": "from .tax import total",
        "shop/tax.py": """
            import tax

            def total(prices: list[int]) -> int:
                return sum(tax.add(price) for price in prices)
        """,
        "shop/tools/report.py": "from .. import total\nTOTAL = total([10])",
    }
    project = Project(py2cpp, write_files(tmp_path / "source", files))
    project.configure(generator="Unix Makefiles")
    project.build()
    shutil.rmtree(project.source)
    code = """
import pickle, traceback, types, shop.tools.report
print(shop.tools.report.TOTAL, type(shop.total) is types.FunctionType)
print(pickle.loads(pickle.dumps(shop.total)) is shop.total)
try:
    shop.total([0])
except ZeroDivisionError as error:
    print([(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)][-2:])
"""
    assert run([project.binary / "program", code]).stdout.splitlines() == [
        "20 False",
        "True",
        "[('shop/tax.py', 4), ('tax.py', 2)]",
    ]
