"""The text, JSON and graph forms, through the command line."""

import json
import re

import jsonschema
import pytest

from support import ROOT, Compiler, pythons, run_main, write_files
from support.processes import run
from support.round_trips import SUFFIXES, assert_round_trips, translate

STORED = ROOT / "tests" / "ir" / "format_1"
SAMPLE = STORED / "sample.py"
SCHEMA = json.loads((ROOT / "docs" / "ir.schema.json").read_text())
STAGES = ["frontend", "native"]


def written(compiler, source, out, product, stage="native"):
    translate(compiler, [source], out, product, f"--stage={stage}")
    (path,) = out.iterdir()
    return path


@pytest.fixture
def py2cpp_311():
    """The stored samples and the manual's examples are for this version."""
    for python in pythons():
        if python.version[:2] == (3, 11):
            return Compiler(python)
    pytest.skip("needs Python 3.11")


def test_both_forms_hold_everything(compiler, tmp_path):
    sources = [SAMPLE, ROOT / "benchmarks" / "kernels" / "matmul.py"]
    assert_round_trips(compiler, sources, tmp_path, import_root=STORED)


def test_saved_ir_builds_an_extension(py2cpp, tmp_path):
    saved = written(py2cpp, SAMPLE, tmp_path / "saved", "json")
    py2cpp.compile(saved, tmp_path / "out")
    compiled = run_main(py2cpp.python, SAMPLE, tmp_path / "out")
    assert compiled.stdout == run_main(py2cpp.python, SAMPLE).stdout


@pytest.mark.parametrize("stage", STAGES)
def test_format_1_still_opens(py2cpp_311, stage, tmp_path):
    text, from_json = (
        written(py2cpp_311, STORED / f"{stage}{SUFFIXES[form]}", tmp_path / form, "cpp").read_text()
        for form in ("ir", "json")
    )
    assert text == from_json
    assert "py::add(result, " in text


@pytest.mark.parametrize("stage", STAGES)
def test_the_schema_takes_real_output(compiler, stage, tmp_path):
    jsonschema.validate(
        json.loads(written(compiler, SAMPLE, tmp_path, "json", stage).read_text()), SCHEMA
    )


@pytest.mark.parametrize(
    "change",
    [{"op": "frobnicate"}, {"operands": ["%1"]}, {"type": {"name": "x"}}, {"colour": "red"}],
    ids=str,
)
def test_the_schema_and_the_reader_refuse_the_same(py2cpp_311, change, tmp_path):
    module = json.loads((STORED / "native.ir.json").read_text())
    module["functions"][0]["blocks"][0]["ops"][0] |= change
    assert not jsonschema.Draft202012Validator(SCHEMA).is_valid(module)
    write_files(tmp_path, {"bad.ir.json": json.dumps(module)})
    done = py2cpp_311.compile(tmp_path / "bad.ir.json", tmp_path / "out", check=False)
    assert done.returncode == 1
    assert f"functions[0].blocks[0].ops[0].{next(iter(change))}" in done.stderr


def test_json_survives_a_tool_that_has_only_doubles(py2cpp, tmp_path):
    saved = written(py2cpp, SAMPLE, tmp_path / "saved", "json")
    module = json.loads(saved.read_text(), parse_int=float)
    write_files(tmp_path, {saved.name: json.dumps(module, sort_keys=True)})
    again = written(py2cpp, tmp_path / saved.name, tmp_path / "again", "json")
    assert again.read_text() == saved.read_text()


def test_the_manual_shows_one_module_in_both_forms(py2cpp_311, tmp_path):
    manual = (ROOT / "docs" / "ir.md").read_text()
    examples = dict(re.findall(r"^```(ir|json)\n(.*?)^```", manual, re.M | re.S))
    jsonschema.validate(json.loads(examples["json"]), SCHEMA)
    texts = []
    for form, example in examples.items():
        source = tmp_path / f"shapes{SUFFIXES[form]}"
        source.write_text(example)
        texts.append(written(py2cpp_311, source, tmp_path / form, "ir").read_text())
    assert texts[0] == texts[1]


def test_only_our_own_json_is_replaced(py2cpp, tmp_path):
    saved = written(py2cpp, SAMPLE, tmp_path, "json")
    py2cpp.compile(SAMPLE, tmp_path, "--emit=json", "--stage=frontend")
    assert json.loads(saved.read_text())["stage"] == "frontend"
    saved.write_text('{"mine": true}')
    py2cpp.compile(SAMPLE, tmp_path, "--emit=json")
    assert (tmp_path / "sample.py2cpp.ir.json").exists()
    assert saved.read_text() == '{"mine": true}'


def test_the_frontend_stage_has_a_graph(py2cpp, tmp_path):
    drawn = written(py2cpp, SAMPLE, tmp_path, "cfg", "frontend")
    graph = json.loads(run(["dot", "-Tdot_json", drawn]).stdout)
    labels = [each["label"] for each in graph["objects"]]
    assert "<module>\\l" in labels
    assert any(label.startswith("; loop head\\l; live in: %") for label in labels)
    assert any(edge.get("label") == "raised" for edge in graph["edges"])
