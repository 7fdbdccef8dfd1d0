"""Runs a built benchmark in a fresh process."""

import json
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from race.results import ContenderError, Lap
from race.suite import Benchmark

STOPWATCH = Path(__file__).with_name("stopwatch.py")
EXIT_LINE = re.compile(r"^py2cpp: .*, (\d+) times?$", re.MULTILINE)


@dataclass(frozen=True)
class Program:
    kind: Literal["source", "extension", "library"]
    path: Path
    benchmark: Benchmark
    import_path: tuple[Path, ...] = ()


def time_once(program: Program, python: str, scale: int) -> Lap:
    return Lap(**json.loads(launch(program, python, scale, {}).stdout.splitlines()[-1]))


def count_exits(program: Program, python: str, scale: int) -> int:
    return total_exits(launch(program, python, scale, {"PY2CPP_STATS": "1"}).stderr)


def total_exits(statistics: str) -> int:
    return sum(map(int, EXIT_LINE.findall(statistics)))


def launch(
    program: Program, python: str, scale: int, settings: dict[str, str]
) -> subprocess.CompletedProcess[str]:
    # An inherited PY2CPP_DISABLE or PY2CPP_STATS would change what is timed.
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("PY2CPP_")}
    command = [python, "-I", "-B", str(STOPWATCH), program.kind, str(program.path), str(scale)]
    if program.benchmark.is_script:
        command += ["--script"]
    if program.benchmark.requirement:
        command += ["--user", str(program.benchmark.source)]
    if program.benchmark.inputs:
        command += ["--inputs", str(program.benchmark.inputs)]
    command += [f"--path={folder}" for folder in program.import_path]
    done = subprocess.run(
        command, env=inherited | settings, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        raise ContenderError("run failed", f"{done.stderr}exit status {done.returncode}")
    return done
