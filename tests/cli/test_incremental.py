"""A module is built again only when something that went into it has changed."""

import re
import shutil
import uuid

import pytest

from support import BUILD, Compiler, pythons, write_files

FILES = {
    "shop/__init__.py": "",
    "shop/items.py": "class Item:\n    def __init__(self, price: int):\n        self.price = price",
    "shop/sums.py": """
        from .items import Item

        def double(item: Item):
            return item.price * 2
    """,
}


@pytest.fixture
def build(py2cpp, tmp_path):
    """Builds a package that is new to the cache, and gives the modules that Clang had to see."""
    write_files(tmp_path, FILES)
    for name in FILES:
        with (tmp_path / name).open("a") as file:
            file.write(f"\nMARK = '{uuid.uuid4()}'\n")

    def build(*flags, compiler=py2cpp):
        steps = compiler.compile("shop", "out", "-v", "-O0", *flags, cwd=tmp_path).stderr
        return set(re.findall(r"\] compile out/shop/(\w+)\.cpp", steps))

    assert build() == {"__init__", "items", "sums"}
    return build


def states(folder):
    return {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in folder.rglob("*.*")}


def replace_in(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_an_unchanged_package_is_left_alone(build, tmp_path):
    before = states(tmp_path / "out")
    (tmp_path / "shop" / "items.py").touch()
    assert not build()
    assert states(tmp_path / "out") == before


def test_lost_outputs_come_from_the_cache(build, py2cpp, tmp_path):
    shutil.rmtree(tmp_path / "out")
    assert not build()
    assert len(list(tmp_path.glob(f"out/shop/*{py2cpp.python.extension_suffix}"))) == 3


def test_an_edit_rebuilds_the_modules_whose_types_it_changes(build, tmp_path):
    items = tmp_path / "shop" / "items.py"
    replace_in(items, "class Item", "SPARE = 1\nclass Item")
    assert build() == {"items"}
    replace_in(items, "price: int", "price: float")
    assert build() == {"items", "sums"}


def test_a_new_stub_is_noticed(build, tmp_path):
    write_files(tmp_path, {"shop/items.pyi": "class Item:\n    price: float\n"})
    assert build() == {"sums"}


def test_only_another_build_of_the_compiler_rebuilds_everything(build, py2cpp, tmp_path):
    program = tmp_path / "installed" / "bin" / "py2cpp"
    program.parent.mkdir(parents=True)
    shutil.copy(py2cpp.executable, program)
    (tmp_path / "installed" / "share").symlink_to(BUILD / "share")

    class Installed(Compiler):
        executable = program

    assert not build(compiler=Installed(py2cpp.python))
    with program.open("ab") as file:
        file.write(b"changed")
    assert len(build(compiler=Installed(py2cpp.python))) == 3


def test_other_flags_rebuild_everything(build):
    assert len(build("-g")) == 3
    assert not build()


@pytest.mark.skipif(len(pythons()) < 2, reason="it needs two interpreters")
def test_another_interpreter_rebuilds_everything(build):
    assert len(build(compiler=Compiler(pythons()[-1]))) == 3
    assert not build()


def test_a_process_that_has_loaded_the_old_extension_is_unharmed(py2cpp, tmp_path):
    write_files(tmp_path, {"m.py": "def f() -> int:\n    return 1\n"})
    py2cpp.compile("m.py", "out", cwd=tmp_path)
    write_files(tmp_path, {"m.py": "def g(x):\n    return [x]\ndef f() -> int:\n    return 2\n"})
    command = [str(py2cpp.executable), "-q", "m.py", "-o", "out", "--python"]
    code = f"import m, subprocess, sys; subprocess.check_call({command} + [sys.executable])"
    show = "; import m; print(m.f())"
    assert (
        py2cpp.python.run("-c", code + show, path=[tmp_path / "out"], cwd=tmp_path).stdout == "1\n"
    )
    assert py2cpp.python.run("-c", show[2:], path=[tmp_path / "out"]).stdout == "2\n"


def test_the_depfile_names_what_was_read(py2cpp, tmp_path):
    files = {"m.py": "import rates\nX = rates.X\n", "a #$ b/rates.py": "X = 1\n", "unused.py": ""}
    write_files(tmp_path, files)
    flags = "--emit=cpp", "-I", "a #$ b", "--depfile", "m.d"
    prerequisites = f" \\\n  {tmp_path}/a\\ \\#$$\\ b/rates.py \\\n  {tmp_path}/m.py\n"
    py2cpp.compile("m.py", "out", *flags, cwd=tmp_path)
    assert (tmp_path / "m.d").read_text() == f"{tmp_path}/out/m.cpp:{prerequisites}"
    py2cpp.compile("m.py", "out", *flags, "--depfile-target", "stamp", cwd=tmp_path)
    assert (tmp_path / "m.d").read_text() == f"{tmp_path}/stamp:{prerequisites}"


def test_listing_builds_nothing(py2cpp, tmp_path):
    write_files(tmp_path, FILES)
    assert py2cpp.compile("shop", "out", "--list", cwd=tmp_path).stdout.splitlines() == [
        "shop\tout/shop/__init__.cpp",
        "shop.items\tout/shop/items.cpp",
        "shop.sums\tout/shop/sums.cpp",
    ]
    assert not (tmp_path / "out").exists()
