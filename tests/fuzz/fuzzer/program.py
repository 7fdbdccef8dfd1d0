"""The file format of cases: a module, with the scripts that call it in comments."""

import re
from dataclasses import dataclass

IMPORTS = """\
import heapq
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from math import sqrt
from typing import Final, NamedTuple

from fuzzer.world import Noisy, Scope, last, note
"""
CASE = re.compile(r"^# Case (\w+)\n(.*?)\n+((?:#> [^\n]*\n)+)", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Case:
    name: str
    source: str
    scripts: list[str]


def render(cases):
    parts = [IMPORTS]
    for case in cases:
        scripts = "".join(f"#> {script}\n" for script in case.scripts)
        parts.append(f"# Case {case.name}\n{case.source}\n\n{scripts}")
    return "\n\n".join(parts)


def parse(text):
    return [
        Case(name, source, [line.removeprefix("#> ") for line in scripts.splitlines()])
        for name, source, scripts in CASE.findall(text)
    ]
