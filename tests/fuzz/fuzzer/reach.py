"""Tallies what a run reached, against everything that the compiler's tables declare."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
TABLE_ROW = re.compile(r'^(?:OP|FAST)\(\w+, "(\w+)",.*, (\w+), ".*"\)', re.MULTILINE)
IR_OPERATION = re.compile(r"^\s+(?:%[^=\n]*= )?(\w+)", re.MULTILINE)
EXIT_LINE = re.compile(r"^py2cpp: .*:\d+: expected (.*), found (.*), (\d+) times?\n", re.MULTILINE)
MISS = re.compile(r'\bmiss\("([^"]+)"')


def fast_paths():
    return {name for name, _ in TABLE_ROW.findall((ROOT / "ir/fast_paths.def").read_text())}


def guards():
    rows = TABLE_ROW.findall(
        "".join(
            path.read_text() for path in (ROOT / "ir").glob("*.def") if path.stem != "fast_paths"
        )
    )
    return {name for name, failure in rows if failure == "Exits"}


def kinds_of_exit():
    """What the runtime's guards say that they expect, bar those that work it out as they run."""
    sources = [path for pattern in ("*.h", "*.cpp") for path in (ROOT / "runtime").rglob(pattern)]
    return {expected for path in sources for expected in MISS.findall(path.read_text())}


@dataclass
class Reach:
    operations: Counter = field(default_factory=Counter)
    exits: Counter = field(default_factory=Counter)  # By what was expected.

    def add_ir(self, text):
        self.operations.update(IR_OPERATION.findall(text))

    def add_statistics(self, text):
        for expected, _found, count in EXIT_LINE.findall(text):
            self.exits[expected] += int(count)

    def add(self, other):
        self.operations += other.operations
        self.exits += other.exits

    def report(self):
        return "\n".join(
            [
                summary("Fast paths in the IR", fast_paths(), self.operations),
                summary("Guards in the IR", guards(), self.operations),
                summary("Kinds of exit taken", kinds_of_exit() | set(self.exits), self.exits),
            ]
        )


def summary(title, names, counts):
    reached = [f"{name} ({counts[name]})" for name in sorted(names) if counts[name]]
    missed = [name for name in sorted(names) if not counts[name]]
    return (
        f"{title}: {len(reached)} of {len(names)}\n"
        f"  reached: {', '.join(reached) or 'none'}\n"
        f"  not reached: {', '.join(missed) or 'none'}"
    )
