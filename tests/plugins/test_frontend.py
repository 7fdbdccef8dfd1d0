"""Rewrites at `frontend`, which may change what a program does."""

import pytest

from plugins.plugging import Bench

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


def output_after(compiler, folder, source, body, emit, **options):
    bench = Bench(compiler, folder)
    bench.write({"sample.py": source})
    done = bench.compile(bench.with_library(body), emit=emit, flags=["-O0"], **options)
    return compiler.python.run("-c", "import sample", path=[folder / "out"]).stdout, done.stderr


@pytest.mark.parametrize("emit", ["pyc", "module"])
def test_code_at_the_start_of_every_block(compiler, tmp_path, emit):
    source = """
        def scan(items):
            for item in items:
                try:
                    yield 6 // item
                except ZeroDivisionError:
                    yield [x for x in items if None]
        print(*scan([2, 0]), sum(x for x in (1, 2)), 7 in seen)
    """
    body = """
        start = module.functions[0].at_start()
        start.add("store_global", start.add("build_set"), name="seen")
        for function in module.functions[1:]:
            for block in function.blocks:
                if code := block.at_start():
                    add = code.add("get_attr", code.add("load_global", name="seen"), name="add")
                    code.add("call", add, code.constant(7))
    """
    assert output_after(compiler, tmp_path, source, body, emit) == ("3 [] 3 True\n", "")


@pytest.mark.parametrize("emit", ["pyc", "module"])
def test_code_before_a_generator_is_made(compiler, tmp_path, emit):
    if compiler.python.version[:2] < (3, 15):
        pytest.skip("nothing runs that early")
    source = "def f():\n    g = (x for x in 'ab')\n    print('made')\n    print(*g)\nf()"
    body = """
        (start,) = [op for op in module.functions[-1].ops if op.name == "start_generator"]
        code = start.before()
        code.add("call", code.add("load_global", name="print"), code.constant("early"))
    """
    output, errors = output_after(compiler, tmp_path, source, body, emit, strict=False)
    assert output == "early\nmade\na b\n"
    assert ("keeps its bytecode: code has been put before" in errors) == (emit == "module")


def test_a_failure_to_translate_the_rewritten_module_names_the_plugin(bench):
    plugin = bench.with_library("module.json['image'] = 'KCgo'")  # The source becomes `(((`.
    assert bench.error(plugin).startswith(f"cannot compile the IR that plugin '{plugin}' changed")


def test_a_cell_has_to_be_stored_where_it_was_made(bench):
    bench.write({"sample.py": "def f(x):\n    return lambda: x"})
    body = """
        code = module.functions[1].at_start()
        code.add("make_cell", code.add("load_local", number=0))
    """
    assert "a store_local has to come next" in bench.error(bench.with_library(body), emit="pyc")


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
