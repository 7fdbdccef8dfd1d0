"""Rewrites at `frontend`, which may change what a program does."""

import pytest

REPLACE = """
    for op in module.functions[0].ops:
        if op.name == "constant" and op.constant == sys.argv[1]:
            op.json["number"] = module.add_constant(eval(sys.argv[2]))
            op.json.pop("type")
"""


def value_after(bench, *plugins):
    bench.write({"sample.py": "VALUE = 1"})
    bench.compile(*plugins, emit="pyc")
    code = "import sample; print(ascii(sample.VALUE))"
    return bench.compiler.python.run("-c", code, path=[bench.folder / "out"]).stdout.strip()


def test_each_plugin_gets_what_the_one_before_gave(bench):
    plugin = bench.with_library(REPLACE)
    assert value_after(bench, f"{plugin} 1 2", f"{plugin} 2 3") == "3"
    assert value_after(bench, f"{plugin} 2 3", f"{plugin} 1 2") == "2"


def test_constants_of_every_kind(bench):
    value = (None, True, -(2**70), -0.0, 1e999, "None", "é", "a 'b'\n\ud800", b"\xff", (), (1,))
    plugin = bench.with_library(REPLACE)
    bench.write({"value.txt": ascii(value).replace("inf", "1e999")})
    assert value_after(bench, f"{plugin} 1 'eval(open(\"value.txt\").read())'") == ascii(value)
    assert value_after(bench, f"{plugin} 1 \"'None'\"") == "'None'"
    assert value_after(bench, f"{plugin} 1 \"'é'\"") == ascii("é")


@pytest.mark.parametrize("emit", ["pyc", "cpp"])
@pytest.mark.parametrize(
    "edit",
    [
        "module.json['name'] = 'other'",
        "module.json['stage'] = 'native'",
        "module.functions[1].at_start().add('load_local', number=99)",
        "module.functions[1].at_start().add('peek_global', name='x')",
        "module.json['constants'][module.json['none']]['text'] = '(('",
        "module.json['functions'].clear()",
    ],
)
def test_invalid_ir_names_the_plugin(bench, edit, emit):
    plugin = bench.with_library(edit)
    error = bench.error(plugin, emit=emit)
    assert f"plugin '{plugin}'" in error
    assert "internal error" not in error


@pytest.mark.parametrize(("emit", "flags"), [("pyc", []), ("ir", ["--stage=frontend"])])
def test_a_later_position_needs_the_passes(bench, emit, flags):
    plugin = bench.with_library("pass", "frontend", "predict")
    error = bench.error(plugin, emit=emit, flags=flags)
    assert error.startswith(f"plugin '{plugin}' runs at 'predict', but no passes run")


def test_a_plugin_that_changes_nothing_leaves_the_same_cpp(bench):
    output = bench.folder / "out" / "sample.cpp"
    bench.compile()
    plain = output.read_text()
    plugin = bench.by_hand("send(id=begin('frontend'), result={'module': ask('module')['result']})")
    bench.compile(plugin)
    assert output.read_text() == plain


def test_a_script_is_rebuilt_for_what_its_plugin_depends_on(bench):
    body = """
        module.dependencies.append("greeting.txt")
        module.note(1, "greeted")
        code = module.functions[0].at_start()
        greeting = code.constant(open("greeting.txt").read())
        code.add("call", code.add("load_name", name="print"), greeting)
    """
    python = bench.compiler.python.executable
    words = ["-q", "--python", python, "--plugin", bench.with_library(body), "--run", "sample.py"]
    for greeting in ("hello", "hello", "bye"):
        bench.write({"greeting.txt": greeting})
        done = bench.compiler.run(*words, cwd=bench.folder)
        assert (done.stdout, done.stderr) == (
            f"{greeting}\n",
            "sample.py:1: note: greeted [mine]\n",
        )
