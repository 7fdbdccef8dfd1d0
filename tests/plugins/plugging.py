"""A folder with a module and plugins, and ways to compile the one with the others."""

import shlex
import sys
import textwrap
import time
from dataclasses import dataclass
from pathlib import Path

from support import ROOT, Compiler, write_files

EXAMPLES = ROOT / "examples" / "plugins"

SAMPLE = """
    def total(items: list[int]) -> int:
        result = 0
        for item in items:
            result += item
        return result
"""

# For plugins that do without the library, and so can break the protocol.
BY_HAND = """
import json, os, signal, subprocess, sys, time

def receive():
    return json.loads(sys.stdin.readline())

def send(**fields):
    print(json.dumps({"jsonrpc": "2.0", **fields}), flush=True)

def ask(method, **params):
    send(id="mine", method=method, params=params)
    return receive()

def begin(position="native"):
    "Gives the id of the request to run."
    send(id=receive()["id"], result={"protocol": 1, "positions": [position]})
    return receive()["id"]
"""

WITH_LIBRARY = """
import sys
from py2cpp.plugin import *

def action(module):
{body}

run(action, *{positions!r})
"""


def command(*words):
    return shlex.join([sys.executable, *map(str, words)])


@dataclass(frozen=True)
class Bench:
    compiler: Compiler
    folder: Path

    def write(self, files):
        write_files(self.folder, files)

    def by_hand(self, code, name="raw.py"):
        """Writes a plugin, and gives its command."""
        self.write({name: BY_HAND + textwrap.dedent(code)})
        return command("-S", name)

    def with_library(self, body, *positions, name="mine.py"):
        body = textwrap.indent(textwrap.dedent(body), "    ")
        self.write({name: WITH_LIBRARY.format(body=body, positions=positions)})
        return command("-B", "-S", name)

    def compile(self, *plugins, flags=(), emit="cpp", source="sample.py", env=None, **options):
        flags = [f"--emit={emit}", *flags, *(f"--plugin={each}" for each in plugins)]
        # An extension needs the runtime, which is slow to build for a cache of its own.
        cache = {} if emit == "module" else {"PY2CPP_CACHE_DIR": self.folder / "cache"}
        return self.compiler.compile(
            source, "out", "-q", *flags, cwd=self.folder, env=cache | (env or {}), **options
        )

    def messages(self, *plugins, **options):
        return self.compile(*plugins, **options).stderr.splitlines()

    def error(self, *plugins, **options):
        """The message of the one error, after which nothing is written."""
        done = self.compile(*plugins, check=False, **options)
        assert done.returncode == 1, done.stderr
        assert not list(self.folder.glob("out/*"))
        (line,) = [line for line in done.stderr.splitlines() if ": error: " in line]
        return line.partition(": error: ")[2]


def wait_until(condition):
    """The limit is only there to end a hang."""
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_ended(process_id):
    try:
        return "State:\tZ" in Path(f"/proc/{process_id}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return True
