"""Watching the passes, leaving some out, and drawing what they give."""

import json
import re
from xml.etree import ElementTree

import pytest

from support import assert_same_output, write_files
from support.passes import optional_passes
from support.processes import run

TOTAL = r"""
    def total(items: list[int]) -> int:
        result = 0
        for item in items:
            try:
                result += int(item)
            except ValueError:
                print("a \"} \\N &lt; <b> é")
        return result

    def main():
        print(total([1, "x", 2**70]))
"""


@pytest.fixture
def source(tmp_path):
    return write_files(tmp_path, {"total.py": TOTAL}) / "total.py"


@pytest.fixture
def passes(py2cpp):
    return [line.split()[0] for line in py2cpp.run("--list-passes").stdout.splitlines()]


def test_printing_after_one_pass_even_if_the_cache_has_the_module(py2cpp, source, tmp_path):
    py2cpp.compile(source, tmp_path, "--emit=cpp")
    shown = py2cpp.compile(source, tmp_path, "--emit=cpp", "--print-after=predict").stderr
    assert re.findall(r"^; .*", shown, re.MULTILINE) == ["; total after predict"]
    assert re.search(r'binary "inplace_add" .* ~ int', shown)


def test_printing_after_one_run_of_a_pass(py2cpp, source, tmp_path):
    def listings(name):
        shown = py2cpp.compile(source, tmp_path, "--emit=ir", "-q", f"--print-after={name}").stderr
        return shown.split("; total after simplify\n")[1:]

    assert listings("simplify#2") == listings("simplify")[1:2] != []


def test_printing_after_all_that_run(py2cpp, source, passes, tmp_path):
    flags = "--emit=ir", "--print-after=all", "--disable-pass=forward-stores"
    shown = py2cpp.compile(source, tmp_path, *flags).stderr
    _, *parts = re.split(r"; total after (.+)\n", shown)
    assert parts[::2] == [name for name in passes if name != "forward-stores"]
    assert parts[-1].partition("}\n")[0] in (tmp_path / "total.ir").read_text()


def test_times(py2cpp, source, passes, tmp_path):
    shown = py2cpp.compile(source, tmp_path, "--emit=cpp", "--time-passes").stderr
    assert sorted(re.findall(r"^ +\d+\.\d{3}  (.+)", shown, re.MULTILINE)) == sorted(set(passes))


def test_disabling_changes_the_code_and_not_its_behaviour(py2cpp, source, tmp_path):
    assert_same_output(py2cpp, source, tmp_path / "all")
    flags = [f"--disable-pass={name}" for name in optional_passes(py2cpp)]
    assert_same_output(py2cpp, source, tmp_path / "few", *flags)
    assert "peek_global" in (tmp_path / "all" / "total.cpp").read_text()
    assert "peek_global" not in (tmp_path / "few" / "total.cpp").read_text()


def test_the_graph_marks_loops_exceptions_and_live_values(py2cpp, source, tmp_path):
    py2cpp.compile(source, tmp_path, "--emit=cfg")
    graph = json.loads(run(["dot", "-Tdot_json", tmp_path / "total.dot"]).stdout)
    (head,) = [each for each in graph["objects"] if "; loop head" in each["label"]]
    assert head["style"] == "filled"
    live = re.search(r"; live in:((?: %\d+)+)", head["label"])[1].split()
    assert not [name for name in live if f"{name} = " in head["label"]]

    assert any(edge["head"] == head["_gvid"] and edge.get("penwidth") for edge in graph["edges"])
    raised = [edge for edge in graph["edges"] if edge.get("label") == "raised"]
    assert raised
    assert all("  check -> " in graph["objects"][edge["tail"]]["label"] for edge in raised)


def test_text_in_the_graph_stays_text(py2cpp, source, tmp_path):
    py2cpp.compile(source, tmp_path, "--emit=cfg")
    picture = ElementTree.fromstring(run(["dot", "-Tsvg", tmp_path / "total.dot"]).stdout)
    assert repr('a "} \\N &lt; <b> é') in "".join(picture.itertext())
