"""What a package's build shows as it goes, and how it stops."""

import contextlib
import os
import pty
import re
import signal
import subprocess
import uuid

import pytest

from support import write_files
from support.processes import TIMEOUT_SECONDS

COLOUR = re.compile(r"\x1b\[[0-9;]*m")
ERASE_LINE = "\r\x1b[K"


@pytest.fixture
def shop(tmp_path):
    """A package that is new to the cache."""
    text = f"MARK = '{uuid.uuid4()}'\n"
    return write_files(tmp_path / "shop", {"__init__.py": text, "tax.py": text})


def on_a_terminal(py2cpp, shop, *flags, **variables):
    """Gives all that was sent to it."""
    ours, theirs = pty.openpty()
    command = [py2cpp.executable, "shop", "-o", "out", "--python", py2cpp.python.executable, *flags]
    env = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | variables
    shown = b""
    with subprocess.Popen(command, cwd=shop.parent, env=env, stdout=theirs, stderr=theirs):
        os.close(theirs)
        with contextlib.suppress(OSError):  # That is how a terminal ends.
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    return shown.decode()


def test_a_terminal_has_a_bar_that_is_erased(py2cpp, shop):
    *bars, last = on_a_terminal(py2cpp, shop).split(ERASE_LINE)
    assert any(f"Compiling [{'#' * 12}{'.' * 12}] 1/2" in bar for bar in bars)
    assert "\n" not in "".join(bars)
    assert last == "Built 2 modules in out/shop\r\n"


def test_a_log_has_plain_lines(py2cpp, shop, tmp_path):
    log = py2cpp.compile(shop, tmp_path / "out", "-j1").stderr
    assert re.fullmatch(r"(Preparing .*\n)?\[1/2] shop\S*\n\[2/2] shop\S*\n", log)


def test_quiet(py2cpp, shop):
    assert not on_a_terminal(py2cpp, shop, "-q")
    assert len(list(shop.parent.glob("out/shop/*.so"))) == 2


def test_no_color(py2cpp, shop):
    write_files(shop, {"tax.py": "x = )\n"})
    assert COLOUR.search(on_a_terminal(py2cpp, shop))
    plain = on_a_terminal(py2cpp, shop, NO_COLOR="1")
    assert "unmatched ')'" in plain
    assert not COLOUR.search(plain)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_a_step_that_would_never_end(py2cpp, shop, tmp_path, number):
    script = '#!/bin/sh\ncase "$*" in *-dM*) exit ;; esac\necho >started\nexec sleep infinity\n'
    write_files(tmp_path, {"cxx": script})
    (tmp_path / "cxx").chmod(0o755)
    (tmp_path / "temporary").mkdir()
    os.mkfifo(tmp_path / "started")
    flags = "-j1", "--cxx", "./cxx", "--python", py2cpp.python.executable
    with subprocess.Popen(
        ["env", "--default-signal", py2cpp.executable, "shop", "-o", "out", "-q", *flags],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path / "temporary")},
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as build:
        (tmp_path / "started").read_text()
        os.killpg(build.pid, number)  # As a terminal does.
        assert build.communicate(timeout=TIMEOUT_SECONDS)[1] == b""
    assert build.returncode == -number
    assert not [*tmp_path.glob("out/*"), *tmp_path.glob("temporary/*")]
