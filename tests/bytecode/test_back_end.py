"""--emit=pyc on rare code, on packages, and on IR that has been edited."""

import re
import shlex
import sys
from pathlib import Path

import pytest

from support import assert_same_output, write_files

MEDDLER = shlex.join([sys.executable, str(Path(__file__).with_name("meddle.py"))])
AWKWARD = Path(__file__).with_name("awkward.py")
DOUBLE = (
    "def double(x):\n    try:\n        return x * 2\n    except TypeError:\n        return None\n"
)


def test_rare_code(compiler, tmp_path):
    assert_same_output(compiler, AWKWARD, tmp_path, "--emit=pyc")


def test_rare_code_with_calls_all_over_it(compiler, tmp_path):
    assert_same_output(compiler, AWKWARD, tmp_path, "--emit=pyc", "--plugin", MEDDLER)


@pytest.mark.parametrize("loop", ["for _ in iter(int, 1)", "while main", "while True"])
@pytest.mark.parametrize("product", ["pyc", "module"])
def test_a_signal_in_a_loop_reaches_the_handler_around_it(compiler, loop, product, tmp_path):
    if compiler.python.version[:2] == (3, 13) and loop == "while main":
        pytest.skip("CPython 3.13 misses the handler itself")
    text = f"""
        import signal
        def main():
            signal.signal(signal.SIGALRM, signal.default_int_handler)
            try:
                signal.setitimer(signal.ITIMER_REAL, 0.05)
                {loop}:
                    pass
            except KeyboardInterrupt:
                print("caught")
    """
    assert_same_output(
        compiler,
        write_files(tmp_path, {"m.py": text}) / "m.py",
        tmp_path / "out",
        f"--emit={product}",
    )


def test_arguments_of_several_bytes(compiler, tmp_path):
    """Over 255 locals, names and constants, and jumps and handlers over 65,535 code units."""
    names = [f"v{n}" for n in range(300)]
    steps = "".join(
        f"            {name} = o.a{n} = {n}.5 + n; total += o.a{n} * {name}\n"
        for n, name in enumerate(names)
    )
    fields = "".join(f"{{{name}}}" for name in names)
    text = f"""
class Box: pass
def main():
    o, total = Box(), 0
    for n in range(3):
        try:
{steps * 12}            total //= n
        except ZeroDivisionError:
            print("caught")
    {", ".join(names)} = range(300)
    print(total, (lambda: v299)(), f"{fields}")
"""
    (tmp_path / "wide.py").write_text(text)
    assert_same_output(compiler, tmp_path / "wide.py", tmp_path / "out", "--emit=pyc")


def test_a_package_has_no_source_that_would_be_imported_first(py2cpp, tmp_path):
    files = {
        "__init__.py": "from .core import *\n",
        "core.py": DOUBLE,
        "kept.py": "",
        "data.txt": "",
        "__main__.py": "import shop\nprint(shop.double(4), shop.core.__file__[-8:])\n",
    }
    write_files(tmp_path / "shop", files)
    py2cpp.compile(tmp_path / "shop", tmp_path / "out", "--emit=pyc", "--exclude", "kept.py")
    written = sorted(path.name for path in (tmp_path / "out" / "shop").iterdir())
    assert written == ["__init__.pyc", "__main__.py", "core.pyc", "data.txt", "kept.py"]
    assert py2cpp.python.run("-m", "shop", path=[tmp_path / "out"]).stdout == "8 core.pyc\n"


def test_saved_ir_in_a_package_is_not_passed_over_in_silence(py2cpp, tmp_path):
    write_files(tmp_path / "shop", {"core.py": DOUBLE, "other.ir": "; Another compiler's."})
    py2cpp.compile(tmp_path / "shop", tmp_path / "ir", "--emit=ir", "--stage=frontend")
    saved = tmp_path / "ir" / "shop"
    (line,) = py2cpp.compile(saved, tmp_path / "out", "--emit=pyc", "-q").stderr.splitlines()
    assert "core.ir: warning: left as data" in line
    (saved / "core.py").unlink()
    done = py2cpp.compile(saved, tmp_path / "out", "--emit=pyc", check=False)
    assert "name each file of saved IR as an input" in done.stderr


def test_a_source_beside_the_output_is_warned_of(py2cpp, tmp_path):
    (tmp_path / "m.py").write_text(DOUBLE)
    done = py2cpp.compile(tmp_path / "m.py", tmp_path, "--emit=pyc")
    assert "m.py: warning: Python will import this, and not the .pyc beside it" in done.stderr


@pytest.fixture
def edit(py2cpp, tmp_path):
    """Writes DOUBLE's IR with one change, removes the source, and compiles that IR."""

    def compile_edited(pattern, replacement, *flags, stage="frontend", **options):
        (tmp_path / "m.py").write_text(DOUBLE)
        py2cpp.compile(tmp_path / "m.py", tmp_path, "--emit=ir", "--stage", stage)
        (tmp_path / "m.py").unlink()
        text, count = re.subn(pattern, replacement, (tmp_path / "m.ir").read_text(), count=1)
        assert count == 1
        (tmp_path / "renamed.ir").write_text(text)
        return py2cpp.compile(tmp_path / "renamed.ir", tmp_path / "out", *flags, **options)

    return compile_edited


@pytest.mark.parametrize("product", ["pyc", "module"])
def test_an_edit_holds_also_where_compiled_code_exits(py2cpp, edit, product, tmp_path):
    edit('"mul"', '"sub"', f"--emit={product}")
    code = "from renamed import double; print(double(5), double(2**70) - 2**70, double('s'))"
    assert py2cpp.python.run("-c", code, path=[tmp_path / "out"]).stdout == "3 -2 None\n"


@pytest.mark.parametrize(
    ("constant", "text"),
    [
        ("int = 3", "2"),
        ("word = 3", "2"),
        ("float = 2.5", "2"),
        ("char = 3", "2"),
        ("bool = 0", "True"),
    ],
)
def test_a_value_that_its_text_overrules_is_warned_of(edit, constant, text):
    done = edit('"2" : int = 2', f'"{text}" : {constant}', "--emit=pyc")
    assert re.search(rf"renamed\.ir: warning: constant \d+ is {text}: .* text counts", done.stderr)


@pytest.mark.parametrize(
    ("pattern", "replacement", "message"),
    [
        ('"mul"', '"times"', "its text is not one that it can have"),
        (r'(constant \d+) "2"', r'\1 "open(2)"', "is not a literal: open(2)"),
        (r"(%\d+ = caught)", r"poll [0]\n\1", "an exception is pending"),
        (r"\n *return", r"\nrebox_all\nreturn", "bytecode has no such operation"),
        (r"\n *return", r"\n%n = int_literal [1]\nreturn", "no machine numbers; use a constant"),
        (r"load_global \[\d+\]", "load_global", "it needs a name, and constant 0 is None"),
        ("load_global", "load_name", "only the body of a module or a class has a namespace"),
        ("binary", "bunary", "there is no operation 'bunary'"),
        (r"python 3\.1\d", "python 3.13", "this IR is for Python 3.13, not 3."),
    ],
)
def test_what_cannot_be_bytecode_is_refused(py2cpp, edit, pattern, replacement, message, tmp_path):
    if py2cpp.python.version[:2] == (3, 13):
        replacement, message = (text.replace("3.13", "3.12") for text in (replacement, message))
    done = edit(pattern, replacement, "--emit=pyc", check=False)
    assert done.returncode == 1
    assert re.search(r"renamed\.ir(:\d+:\d+)?: error: .*" + re.escape(message), done.stderr)
    assert not list((tmp_path / "out").iterdir())


def test_native_ir_cannot_be_bytecode(edit):
    done = edit("py2cpp_ir", "py2cpp_ir", "--emit=pyc", stage="native", check=False)
    assert done.returncode == 1
    assert "IR that was written with --stage frontend" in done.stderr
