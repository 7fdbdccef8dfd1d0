"""Whatever a plugin does wrong gives one error that names it, no output, and no stray process."""

import os
import signal
import subprocess

import pytest

from plugins.plugging import has_ended, wait_until

# It leaves a child that has both of its pipes.
WITH_CHILD = """
child = subprocess.Popen(["sleep", "600"])
with open("ids.tmp", "w") as file:
    print(os.getpid(), child.pid, file=file)
os.rename("ids.tmp", "ids")
"""
REPORT = "method='report', params=dict(severity='note', message='x')"


def assert_all_end(bench):
    ids = (bench.folder / "ids").read_text().split()
    assert len(ids) == 2
    wait_until(lambda: all(map(has_ended, ids)))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("no-such-plugin x", "there is no 'no-such-plugin' on PATH"),
        ("sample.py", "write './sample.py', or name its interpreter first"),
        ("./sample.py", "Permission denied"),
        ("./absent", "No such file or directory"),
        (" ", "the command is empty"),
        ("sh 'a", "a quote is not closed"),
    ],
)
def test_it_cannot_start(bench, command, message):
    error = bench.error(command)
    assert error.startswith(f"plugin '{command}' cannot start: ")
    assert error.endswith(message)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("pass", "exited with status 0 before it answered 'initialize'"),
        ("begin(); sys.exit(3)", "exited with status 3 before it answered 'run'"),
        ("begin(); os.kill(os.getpid(), 9)", "was killed by signal 9 (Killed) before it answered"),
        ("send(id=begin(), result=None); sys.exit(4)", "exited with status 4"),
        ("send(id=begin(), result=None); print('bye')", "wrote more after its last answer: `bye`"),
        (
            "id = receive()['id']; os.close(0)\n"
            "send(id=id, result=dict(protocol=1, positions=['final']))",
            "exited with status 0 before it answered 'run'",
        ),
        ("print('\\x1b[2Jhello')", "wrote bad JSON, `?[2Jhello`: "),
        ("begin(); print('{\"jsonrpc\": ', end='')", 'wrote bad JSON, `{"jsonrpc": `: '),
        ("os.write(1, b'\"\\xff\"\\n')", 'wrote bad JSON, `"?"`: '),
        ("print('[' * 10**6)", "wrote bad JSON, `[[["),
        ("print('[]')", "wrote JSON that is no JSON-RPC 2.0 message: `[]`"),
        ("send(id=begin())", "wrote JSON that is no JSON-RPC 2.0 message"),
        ("send(id=begin() + 1, result=None)", "answered 'run' with a wrong id"),
        ("send(id=begin(), error=dict(code=1, message='no luck'))", "failed in 'run': no luck"),
        ("send(id=begin(), result=7)", "gave a bad answer to 'run': expected object"),
        ("send(id=begin(), result=dict(ir=1))", "gave a bad answer to 'run': unknown key"),
        ("send(id=1, result=dict(protocol=2))", "speaks version 2 of the protocol, and py2cpp"),
        ("send(id=1, result=dict(protocol=1))", "gave a bad answer to 'initialize': missing"),
        ("ask('functions')", "sent 'functions' before it answered 'initialize'"),
        ("begin('simplify#9')", "asks for the unknown position 'simplify#9'; the positions are "),
        ("begin(); send(method='report', params={})", "sent a bad notification: missing value"),
        (f"begin()\nwhile True: send({REPORT})", "reported more than 100000 diagnostics"),
        ("while True: os.write(1, b'x' * 2**20)", "wrote more than 256 MiB at once"),
        ("send(id=begin(), result=dict(module={}))", "returned invalid IR at 'native': "),
    ],
)
def test_it_breaks_the_protocol(bench, code, message):
    plugin = bench.by_hand(code)
    assert bench.error(plugin).startswith(f"plugin '{plugin}' {message}")


@pytest.mark.parametrize(
    "code",
    [
        "time.sleep(600)",
        "begin()\nwhile True: send(id=1, method='module')",  # It reads none of the answers.
        "begin()\nwhile True: ask('functions')",
        "while True: print()",
        "send(id=begin(), result=None); time.sleep(600)",
    ],
)
def test_it_hangs(bench, code):
    plugin = bench.by_hand(WITH_CHILD + code)
    error = bench.error(plugin, flags=["--plugin-timeout=2"])
    assert error == f"plugin '{plugin}' timed out after 2 s; --plugin-timeout gives it longer"
    assert_all_end(bench)


def test_its_child_keeps_the_pipe_open(bench):
    assert "exited with status 5" in bench.error(bench.by_hand(WITH_CHILD + "sys.exit(5)"))
    assert_all_end(bench)
    bench.compile(bench.by_hand(WITH_CHILD + "send(id=begin(), result=None)"))
    assert_all_end(bench)


def test_one_failure_ends_the_others(bench):
    waiting = bench.by_hand(WITH_CHILD + "begin('final')", name="waiting.py")
    assert bench.error(waiting, "false").startswith("plugin 'false' exited with status 1")
    assert_all_end(bench)


def test_a_package_gets_one_error(bench):
    bench.write({f"shop/{name}.py": "" for name in ("__init__", "a", "b", "c")})
    plugin = bench.by_hand("open('starts', 'a').write('x')")
    assert "exited with status 0" in bench.error(plugin, source="shop", flags=["-j2"])
    assert (bench.folder / "starts").read_text() in ("x", "xx")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_too(bench, number):
    plugin = bench.by_hand(WITH_CHILD + "time.sleep(600)")
    python = bench.compiler.python.executable
    words = ["sample.py", "-o", "out", "--emit=cpp", "--python", python, "--plugin", plugin]
    with subprocess.Popen(
        [bench.compiler.executable, *words],
        cwd=bench.folder,
        stderr=subprocess.PIPE,
        # A shell has a job in the background ignore SIGINT.
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as compiler:
        wait_until((bench.folder / "ids").exists)
        compiler.send_signal(number)
        assert compiler.stderr.read() == b""
    assert compiler.returncode == -number
    assert not os.listdir(bench.folder / "out")
    assert_all_end(bench)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ("module.json['name'] = 'other'", "the module's name has changed"),
        ("module.json['stage'] = 'frontend'", "the module's stage has changed"),
        ("module.json['python'] = '3.10'", "Python"),
        ("module.add_constant('new')", "the pool of constants are fixed after 'frontend'"),
        ("module.json['image'] = ''", "the image and the pool of constants are fixed"),
        ("module.functions[0].blocks[0].json['ops'].pop()", "does not end in a terminator"),
        ("module.functions[0].ops[0].json['op'] = 'frob'", "there is no operation 'frob'"),
    ],
)
def test_it_returns_invalid_ir(bench, edit, message):
    plugin = bench.with_library(edit, "native")
    error = bench.error(plugin)
    assert error.startswith(f"plugin '{plugin}' returned invalid IR at 'native': ")
    assert message in error


@pytest.mark.parametrize("position", ["count-references", "final"])
def test_after_the_last_pass_its_ir_has_to_suit_the_emitter(bench, position):
    edit = "module.functions[0].ops[-1].before().add('frame_local', number=0, type='object')"
    plugin = bench.with_library(edit, position)
    assert bench.error(plugin).startswith(f"plugin '{plugin}' returned invalid IR at '{position}'")


def test_a_pass_fails_on_its_ir(bench):
    # `predict` takes it for granted that a load names a version of its local.
    edit = """
        for op in module.functions[0].ops:
            if op.name == "load_local":
                op.json["operands"] = []
    """
    plugin = bench.with_library(edit, "find-constructors")
    bystander = bench.with_library("module.json", "native", name="bystander.py")
    error = bench.error(bystander, plugin)
    assert error.startswith(f"cannot compile the IR that plugin '{plugin}' changed: ")


def test_an_exception_in_the_library(bench):
    plugin = bench.with_library("module.ask('locals', {'function': 'absent'})", "native")
    ending = "failed in 'run': QueryError: there is no function 'absent'"
    assert bench.error(plugin) == f"plugin '{plugin}' {ending}"
    assert 'mine.py", line 5, in action' in bench.compile(plugin, check=False).stderr
