"""--report writes the same page each time, changes no other output, and refuses a bad path."""

import os

import pytest

from support import write_files
from support.reports import make_report, read_report

SOURCE = "def total(rows):\n    t = 0.0\n    for row in rows:\n        t += row\n    return t\n"
PACKAGE = {f"shop/{name}.py": SOURCE for name in ("__init__", "cart", "tax", "till")}


def test_the_page_depends_only_on_the_source(py2cpp, tmp_path):
    runs = {
        "first": ["--emit=cpp", "-j1"],
        "elsewhere": ["--emit=cpp", "-j4"],
        "debug": ["--emit=cpp", "-g"],
        "ir": ["--emit=ir"],
    }
    pages = {make_report(py2cpp, tmp_path / x, PACKAGE, *runs[x]).read_text() for x in runs}
    assert len(pages) == 1
    assert str(tmp_path) not in pages.pop()


def test_a_report_changes_no_cpp_and_is_whole_after_a_cached_build(py2cpp, tmp_path):
    write_files(tmp_path, {"m.py": SOURCE})
    py2cpp.compile(tmp_path / "m.py", tmp_path / "out", "--emit=cpp")
    cpp = (tmp_path / "out/m.cpp").read_text()
    page = make_report(py2cpp, tmp_path, {"m.py": SOURCE}, "--emit=cpp")
    assert (tmp_path / "out/m.cpp").read_text() == cpp
    shown = read_report(page)["m"]["lines"][3]["cpp"]
    assert "py::" in shown
    assert [
        line for line in shown.replace("// ...", "").split("\n") if line.strip() not in cpp
    ] == []


def test_missing_folders_are_made(py2cpp, tmp_path):
    write_files(tmp_path, {"m.py": SOURCE})
    py2cpp.compile("m.py", "out", "--emit=cpp", "--report", "a/b/r.html", cwd=tmp_path)
    assert [path.name for path in (tmp_path / "a/b").iterdir()] == ["r.html"]


@pytest.mark.parametrize(
    ("path", "complaint"),
    [
        ("folder", "it is a folder"),
        ("new/", "it is a folder"),
        ("pipe", "it is not a regular file"),
        ("link", "it is not a regular file"),
        ("m.py", "it is one of the inputs"),
        ("m.py/r.html", "Not a directory"),
        pytest.param("r" * 300, "File name too long", id="long"),
    ],
)
def test_an_unwritable_path_is_refused_before_anything_is_built(py2cpp, tmp_path, path, complaint):
    write_files(tmp_path, {"m.py": SOURCE, "folder/kept": ""})
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "link").symlink_to("nowhere")
    done = py2cpp.compile("m.py", "out", "--emit=cpp", "--report", path, cwd=tmp_path, check=False)
    assert done.returncode == 1
    [message] = done.stderr.splitlines()
    assert message.startswith("py2cpp: error: cannot write")
    assert message.endswith(complaint)
    assert {x.name for x in tmp_path.rglob("*") if x.is_file()} == {"m.py", "kept"}
    assert (tmp_path / "m.py").read_text() == SOURCE


def test_a_failed_build_keeps_the_earlier_page(py2cpp, tmp_path):
    page = make_report(py2cpp, tmp_path, {"m.py": SOURCE})
    before = page.read_bytes()
    write_files(tmp_path, {"m.py": "def broken(:\n"})
    done = py2cpp.compile("m.py", "out", "--emit=cpp", "--report", page, cwd=tmp_path, check=False)
    assert done.returncode == 1
    assert page.read_bytes() == before
