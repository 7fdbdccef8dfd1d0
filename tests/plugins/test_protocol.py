"""Commands, positions, diagnostics and changed IR."""

import ast
import json
import os

import pytest

from plugins.plugging import command
from support.processes import run

IN_SHELL = r"""
    #!/bin/sh
    read -r initialize
    echo '{"jsonrpc": "2.0", "id": 1, "result": {"protocol": 1, "positions": ["final"], "name": "sh"}}'
    read -r run
    echo '{"jsonrpc": "2.0", "id": 1, "method": "functions"}'
    read -r answer
    name=$(echo "$answer" | sed 's/.*"name":"\([^"]*\)".*/\1/')
    printf '{"jsonrpc": "2.0", "method": "report", "params": %s}\r\n\n' \
      "{\"severity\": \"warning\", \"line\": 1, \"message\": \"saw $name\"}"
    echo '{"jsonrpc": "2.0", "id": 2, "result": null}'
"""  # noqa: E501


def test_a_plugin_in_another_language_by_path_and_on_path(bench):
    bench.write({"the tools/in-shell": IN_SHELL})
    tools = bench.folder / "the tools"
    (tools / "in-shell").chmod(0o755)
    expected = ["sample.py:1: warning: saw total [sh]"]
    assert bench.messages("'the tools/in-shell'") == expected
    assert bench.messages("in-shell", env={"PATH": f"{tools}:{os.environ['PATH']}"}) == expected


def test_words_are_split_as_by_a_shell_and_not_expanded(bench):
    plugin = bench.with_library("print(sys.argv[1:])", "native")
    words = r"""  a\ b 'c\d "e"'"'" "f\"\g" '' $HOME * ~ >x;y  """
    (shown,) = bench.messages(plugin + words)
    expected = ["a b", 'c\\d "e"\'', 'f"\\g', "", "$HOME", "*", "~", ">x;y"]
    assert ast.literal_eval(shown) == expected


def test_the_handshake_and_refusals(bench):
    plugin = bench.by_hand("""
        hello = receive()
        send(id=hello["id"], result={"protocol": 1, "positions": ["native"]})
        id = receive()["id"]
        asked = [ask("frob"), ask("loops"), ask("fields", **{"class": "C"})]
        asked.append(ask("report", severity="fatal", message=""))
        json.dump([hello["params"], [each["error"]["code"] for each in asked]], sys.stderr)
        send(id=id, result={})
    """)
    hello, codes = json.loads(bench.compile(plugin).stderr)
    assert hello.pop("positions")[:3] == ["frontend", "native", "simplify"]
    assert hello == {
        "protocol": 1,
        "compiler": bench.compiler.run("--version").stdout.split()[1],
        "python": "{}.{}".format(*bench.compiler.python.version),
        "module": "sample",
        "source": str(bench.folder / "sample.py"),
    }
    assert codes == [-32601, -32602, -32602, -32602]


def test_positions_go_by_the_pipeline_and_then_by_the_command_line(bench):
    body = "print(sys.argv[1], module.position)"
    first = bench.with_library(body, "final", "simplify#2", "simplify", name="first.py")
    second = bench.with_library(body, "specialise", "native", "simplify", name="second.py")
    flags = ["--disable-pass=specialise", "--print-after=simplify"]
    lines = bench.messages(first + " 1", second + " 2", flags=flags)
    assert [line for line in lines if line.startswith(("1 ", "2 ", "; "))] == [
        "2 native",
        "; sample after simplify",
        "1 simplify",
        "2 simplify",
        "2 specialise",
        "; sample after simplify",
        "1 simplify#2",
        "; sample after simplify",
        "1 final",
    ]


def test_the_ir_survives_a_change_at_every_position(bench):
    bench.compile()
    plain = (bench.folder / "out" / "sample.cpp").read_text()
    plugin = bench.by_hand("""
        hello = receive()
        positions = hello["params"]["positions"][1:]
        send(id=hello["id"], result={"protocol": 1, "positions": positions})
        for line in sys.stdin:
            module = ask("module")["result"]
            module["source"][3] += "#"
            send(id=json.loads(line)["id"], result={"module": module})
    """)
    bench.compile(plugin)
    marks = "#" * (len(bench.compiler.run("--list-passes").stdout.splitlines()) + 2)
    changed = (bench.folder / "out" / "sample.cpp").read_text()
    assert f"result += item{marks}\n" in changed
    assert changed.replace(marks, "") == plain


def test_diagnostics_are_in_the_order_of_their_lines(bench):
    body = 'module.warning(4, "é {0} %s"); module.note(2, "first"); module.note(0, "whole")'
    assert bench.messages(bench.with_library(body, "native")) == [
        "sample.py: note: whole [mine]",
        "sample.py:2: note: first [mine]",
        "sample.py:4: warning: é {0} %s [mine]",
    ]


def test_null_stands_for_what_is_left_out(bench):
    plugin = bench.by_hand("""
        request = begin()
        ask("report", severity="note", message="whole", line=None)
        send(id=request, result={"module": None, "dependencies": None, "cacheable": None})
    """)
    (message,) = bench.messages(plugin)
    assert message.startswith("sample.py: note: whole [")


def test_an_error_fails_the_build(bench):
    assert bench.error(bench.with_library("module.error(3, 'no')", "final")) == "no [mine]"


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_the_library_keeps_stray_input_and_output_from_the_protocol(bench, unbuffered):
    text = """
        import os, sys
        from py2cpp.plugin import run

        def action(module):
            print("in the pass", repr(sys.stdin.read()))
            os.system("echo from a child")
            module.note(1, "done")

        print("at the top")
        run(action, "native")
        print("at the end")
    """
    bench.write({"noisy.py": text})
    assert bench.messages(command("-B", "noisy.py"), env={"PYTHONUNBUFFERED": unbuffered}) == [
        "at the top",
        "in the pass ''",
        "from a child",
        "at the end",
        "sample.py:1: note: done [noisy]",
    ]


def test_the_users_python_path_is_kept(bench):
    bench.write({"lib/helper.py": "WORD = 'found'"})
    plugin = bench.with_library("import helper; print(helper.WORD)", "native")
    assert bench.messages(plugin, env={"PYTHONPATH": "lib"}) == ["found"]


def test_a_plugin_that_is_run_by_hand_says_what_it_is(bench):
    bench.with_library("pass")
    library = bench.compiler.executable.parents[1] / "share" / "py2cpp" / "python"
    words = [bench.compiler.python.executable, "-B", "mine.py"]
    done = run(words, cwd=bench.folder, env={"PYTHONPATH": library}, check=False)
    assert done.returncode == 1
    assert "py2cpp --plugin 'python3 mine.py'" in done.stderr


def test_each_module_of_a_package_has_its_own_process(bench):
    bench.write({f"shop/{name}.py": "" for name in ("__init__", "a", "b", "c")})
    plugin = bench.with_library("module.note(0, module.name)", "native")
    assert sorted(bench.messages(plugin, source="shop", flags=["-j4"])) == [
        "shop/__init__.py: note: shop [mine]",
        *(f"shop/{name}.py: note: shop.{name} [mine]" for name in "abc"),
    ]
