"""py2cpp --run SCRIPT does what python SCRIPT does, with the script compiled."""

import os
import shlex
import uuid

import pytest

from support import write_files
from support.processes import run

IS_COMPILED = "type(lambda: 0) is not types.FunctionType"


@pytest.fixture
def script(tmp_path):
    """Writes a script that no cache has seen, and gives its path from tmp_path."""

    def script(text, name="script.py"):
        path = write_files(tmp_path, {name: text}) / name
        path.write_text(f"{path.read_text()}# {uuid.uuid4()}\n")
        return name

    return script


def command_of(compiler, *flags):
    return [compiler.executable, "--python", compiler.python.executable, *flags, "--run"]


def outcome(command, folder, shell="exec {}", env=None):
    line = shell.format(shlex.join(map(str, command)))
    done = run(["sh", "-c", line], cwd=folder, env=env, check=False)
    return done.returncode, done.stdout, done.stderr


def same_outcome(compiler, folder, *words, **options):
    expected = outcome([compiler.python.executable, *words], folder, **options)
    assert outcome([*command_of(compiler, "--strict"), *words], folder, **options) == expected
    return expected


def test_surroundings(compiler, script, tmp_path):
    name = script(
        """
        import sys
        print(list(globals()), sorted(sys.modules))
        import os, signal, traceback
        print(__name__, __doc__, __file__, __spec__, __package__, vars(__loader__))
        print(sys.argv, sys.orig_argv[1:], sys.path, sys.flags, sys.executable)
        print(vars(sys.modules["__main__"]) is globals(), type(__builtins__))
        print(os.listdir("/proc/self/fd"), [signal.getsignal(each) for each in range(1, 16)])
        for line in sys.stdin:
            print(line.upper(), traceback.format_stack())

        def room():
            try:
                return 1 + room()
            except RecursionError:
                return 0

        print(room())
        """,
        "tools/look.py",
    )
    arguments = ["-o", "--help", "", "--", "a b", "--run", "é"]
    shell = "trap '' HUP INT; echo typed | {}"
    _, output, _ = same_outcome(compiler, tmp_path, name, *arguments, shell=shell)
    assert "TYPED" in output
    same_outcome(compiler, tmp_path, f"./tools/../{name}", env={"PYTHONSAFEPATH": 1})
    (tmp_path / "link").symlink_to(name)
    same_outcome(compiler, tmp_path, "link")


def test_endings(compiler, script, tmp_path):
    name = script("""
        import atexit, os, sys

        def end(how: str) -> None:
            exec(how, globals())

        atexit.register(print, "at exit")
        if __name__ == "__main__":
            for how in sys.argv[1:]:
                print("before")
                end(how)
    """)
    statuses = {
        "pass": 0,
        "sys.exit(3)": 3,
        "sys.exit('message')": 1,
        "1 / 0": 1,
        "globals().clear(); raise OSError": 1,
        "raise KeyboardInterrupt": -2,
        "os.kill(os.getpid(), 15)": -15,
    }
    for how, status in statuses.items():
        assert same_outcome(compiler, tmp_path, name, how, shell="exec {} 2>&1")[0] == status


def test_any_file_name(py2cpp, script, tmp_path):
    text = f"import types, json\nprint(json.dumps({IS_COMPILED}), __file__)\n"
    first = script(text, "tool")
    for name in ["my-tool.v2.py", "1 é.txt", "__main__.py", "__init__.py", "-x.py", "class.py"]:
        (tmp_path / name).write_bytes((tmp_path / first).read_bytes())
        done = outcome([*command_of(py2cpp), "--", name], tmp_path)
        assert done == (0, f"true {tmp_path / name}\n", "")


def test_compiles_once_and_writes_nothing(py2cpp, script, tmp_path):
    def steps():
        _, output, errors = outcome([*command_of(py2cpp), "-v", "script.py"], tmp_path)
        return output, "translate script.py" in errors

    script("print(1)\n")
    assert [steps(), steps()] == [("1\n", True), ("1\n", False)]
    script("print(2)\n")
    assert steps() == ("2\n", True)
    assert os.listdir(tmp_path) == ["script.py"]


def test_loops_run_compiled(py2cpp, script, tmp_path):
    """Only compiled code can report an exit."""
    name = script("""
        def wrong() -> int:
            return "text"

        if __name__ == "__main__":
            for _ in range(2):
                print(wrong() * 2)
    """)
    _, output, errors = outcome([*command_of(py2cpp), name], tmp_path, env={"PY2CPP_STATS": 1})
    assert output == "texttext\n" * 2
    assert "script.py:6: expected" in errors


def test_multiprocessing(compiler, script, tmp_path):
    name = script(
        """
        import multiprocessing, sys
        from dataclasses import dataclass

        @dataclass
        class Square:
            area: int

        def work(side: int) -> tuple[Square, str, str, list[str]]:
            return Square(side * side), __name__, __file__, sys.argv

        if __name__ == "__main__":
            for method in sys.argv[1:]:
                with multiprocessing.get_context(method).Pool(1) as pool:
                    print(pool.map(work, [2, 3]))
        """,
        "pool-tool",
    )
    status, output, _ = same_outcome(compiler, tmp_path, name, "fork", "spawn", "forkserver")
    assert (status, output.count("Square(area=9)")) == (0, 3)


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("", 2, "--run takes one script"),
        ("-o out script.py", 2, "--output cannot be used with --run"),
        ("missing.py", 1, "cannot read 'missing.py'"),
        (".", 1, "cannot run '.': it is not a regular file"),
        ("script.py", 1, "script.py:2:1: error: unmatched ')'"),
    ],
)
def test_refusals(py2cpp, script, tmp_path, words, status, message):
    script("print('never')\n)\n")
    done = outcome([*command_of(py2cpp), *words.split()], tmp_path)
    assert done[:2] == (status, "")
    assert message in done[2]
