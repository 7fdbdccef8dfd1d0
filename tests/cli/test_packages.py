"""Compiling packages: the result is complete, can be moved, and behaves as the source does."""

import os
import shutil

import pytest

from support import Compiler, pythons, write_files

SHOP = {
    "__init__.py": """
        from .prices import total

        def banner() -> str:
            return "shop"
    """,
    "__main__.py": """
        import sys
        from shop import total

        print(__name__, total([int(word) for word in sys.argv[1:]]))
    """,
    "prices.py": """
        from typing import TYPE_CHECKING
        from . import tax

        if TYPE_CHECKING:
            from .absent import Money
        try:
            import shop.absent
        except ImportError:
            ROUNDING = 1

        def total(prices: list[int]) -> int:
            assert prices, "nothing to add"
            return sum(tax.add(price) for price in prices)
    """,
    "tax.py": """
        from . import prices

        def add(price: int) -> int:
            return price + 100 // price + prices.ROUNDING
    """,
    "tools/report.py": """
        import os, sys
        from ..prices import total

        if __name__ == "__main__":
            print(total([5]), sys.argv[1:], os.path.basename(sys.argv[0]), __file__ == sys.argv[0])
    """,
    "tax.cpp": "// The package's own file.\n",
    "data/rates.bin": b"\0\xff",
    "py.typed": "",
}


@pytest.fixture(scope="module", params=pythons(), ids=str)
def shop(request, tmp_path_factory):
    """Runs Python with the compiled package, moved away from where it was built."""
    folder = tmp_path_factory.mktemp("shop")
    write_files(folder / "src" / "shop", SHOP)
    done = Compiler(request.param).compile("src/shop", "out", cwd=folder)
    assert done.stdout == "Built 4 modules in out/shop\n"
    assert "warning" not in done.stderr
    shutil.rmtree(folder / "src")
    moved = (folder / "out").rename(folder / "moved")

    def shop(*arguments):
        return request.param.run(*arguments, path=[moved]).stdout.replace(f"{moved}/", "")

    shop.folder = moved / "shop"
    shop.suffix = request.param.extension_suffix
    return shop


def test_every_module_is_an_extension_beside_its_source(shop):
    code = """
import shop.tools.report
for module in shop, shop.prices, shop.tax, shop.tools.report:
    print(module.__name__, module.__package__, module.__file__, module.__spec__.origin)
"""
    assert shop("-c", code).splitlines() == [
        f"shop shop shop/__init__.py shop/__init__{shop.suffix}",
        f"shop.prices shop shop/prices.py shop/prices{shop.suffix}",
        f"shop.tax shop shop/tax.py shop/tax{shop.suffix}",
        f"shop.tools.report shop.tools shop/tools/report.py shop/tools/report{shop.suffix}",
    ]


def test_relative_circular_and_conditional_imports(shop):
    assert shop("-c", "import shop; print(shop.banner(), shop.total([10, 20]))") == "shop 47\n"


def test_data_files(shop):
    code = """
import importlib.resources, pkgutil
print((importlib.resources.files("shop") / "data" / "rates.bin").read_bytes())
print(pkgutil.get_data("shop", "py.typed"))
"""
    assert shop("-c", code) == "b'\\x00\\xff'\nb''\n"
    assert (shop.folder / "tax.cpp").read_text() == SHOP["tax.cpp"]
    assert "PYBIND11_MODULE" in (shop.folder / "tax.py2cpp.cpp").read_text()


def test_modules_can_be_listed(shop):
    code = "import pkgutil, shop; print([m.name for m in pkgutil.iter_modules(shop.__path__)])"
    assert shop("-c", code) == "['__main__', 'prices', 'tax']\n"


def test_running_the_package(shop):
    assert shop("-m", "shop", "10") == "__main__ 21\n"


def test_running_a_module(shop):
    assert shop("-m", "shop.tools.report", "a") == "26 ['a'] report.py True\n"


def test_tracebacks_and_inspect_find_the_source(shop):
    code = """
import inspect, traceback, shop
try:
    shop.total([0])
except ZeroDivisionError as error:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    print(frame.filename, frame.lineno, frame.line)
print(inspect.getsource(shop.banner), end="")
"""
    assert shop("-c", code).splitlines() == [
        "shop/tax.py 4 return price + 100 // price + prices.ROUNDING",
        "def banner() -> str:",
        '    return "shop"',
    ]


def test_asserts_do_not_run_under_dash_o(shop):
    code = "import shop; print(shop.total([]))"
    assert shop("-O", "-c", code) == "0\n"
    with pytest.raises(AssertionError, match="AssertionError: nothing to add"):
        shop("-c", code)


def origin_of(py2cpp, module, *path):
    code = f"import {module} as module; print(module.__spec__.origin)"
    return os.path.basename(py2cpp.python.run("-c", code, path=path).stdout.strip())


@pytest.mark.parametrize(("earlier", "emit"), [("out", "module"), ("out", "cpp"), (".", "module")])
def test_an_excluded_module_is_not_hidden_by_an_earlier_build(py2cpp, tmp_path, earlier, emit):
    write_files(tmp_path, {"space/a.py": "", "space/b.py": ""})
    py2cpp.compile("space", earlier, cwd=tmp_path)
    assert origin_of(py2cpp, "space.b", tmp_path / earlier).endswith(".so")

    py2cpp.compile("space", "out", "--exclude", "b.py", "--emit", emit, cwd=tmp_path)
    assert origin_of(py2cpp, "space.a", tmp_path / "out").endswith(".so")
    assert origin_of(py2cpp, "space.b", tmp_path / "out") == "b.py"


def test_compiling_in_place_spares_the_users_files(py2cpp, tmp_path):
    own = {"a.cpp": "int a;\n", "b" + py2cpp.python.extension_suffix: "from Cython\n"}
    folder = write_files(tmp_path / "space", own | {"a.py": "", "b.py": "", "c.py": ""})
    for _ in range(2):
        py2cpp.compile("space", ".", "--exclude", "b.py", "--emit=cpp", cwd=tmp_path)
    assert {name: (folder / name).read_text() for name in own} == own
    assert sorted(path.name for path in folder.glob("*.cpp")) == ["a.cpp", "a.py2cpp.cpp", "c.cpp"]


def test_a_lone_file_inside_a_package(py2cpp, tmp_path):
    module = "from . import K\ndef get() -> int:\n    return K\n"
    write_files(tmp_path, {"pkg/__init__.py": "K = 7\n", "pkg/mod.py": module})
    py2cpp.compile("pkg/mod.py", "pkg", "--module-name", "pkg.mod", cwd=tmp_path)
    assert origin_of(py2cpp, "pkg.mod", tmp_path).endswith(".so")
    code = "from pkg.mod import get; print(get(), get.__module__)"
    assert py2cpp.python.run("-c", code, path=[tmp_path]).stdout == "7 pkg.mod\n"


def test_import_roots_supply_types(py2cpp, tmp_path):
    user = "from units import Metres\ndef twice(x: Metres) -> Metres:\n    return x + x\n"
    write_files(tmp_path, {"lib/units.py": "Metres = float\n", "user.py": user})
    py2cpp.compile("user.py", "without", "--emit=cpp", cwd=tmp_path)
    py2cpp.compile("user.py", "with", "--emit=cpp", "-I", "lib", cwd=tmp_path)
    assert "double x" not in (tmp_path / "without" / "user.cpp").read_text()
    assert "double x" in (tmp_path / "with" / "user.cpp").read_text()


def test_permissions_are_kept(py2cpp, tmp_path):
    write_files(tmp_path, {"pkg/a.py": "", "pkg/tool.sh": "#!/bin/sh\n"})
    (tmp_path / "pkg" / "tool.sh").chmod(0o750)
    py2cpp.compile("pkg", "out", "--emit=ir", cwd=tmp_path)
    assert (tmp_path / "out" / "pkg" / "tool.sh").stat().st_mode & 0o777 == 0o750


def test_every_faulty_module_is_reported(py2cpp, tmp_path):
    write_files(tmp_path, {"pkg/a.py": "(\n", "pkg/b.py": "", "pkg/c.py": ")\n", "pkg/d-e.py": ""})
    done = py2cpp.compile("pkg", "out", cwd=tmp_path, check=False)
    assert done.returncode == 1
    assert [line for line in done.stderr.splitlines() if line.startswith("pkg/")] == [
        "pkg/d-e.py: warning: left as source: its path is not a module's name",
        "pkg/a.py:1:1: error: '(' was never closed",
        "pkg/c.py:1:1: error: unmatched ')'",
    ]
    assert not (tmp_path / "out" / "pkg").exists()
