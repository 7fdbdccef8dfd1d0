"""Compiles a batch of cases, runs it both ways, and compares the transcripts."""

import difflib
import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

from fuzzer import program
from fuzzer.reach import EXIT_LINE, ROOT, Reach

MODULE = "fuzzed"
TYPES = ROOT / "python" / "py2cpp-types"
COMPILE_SECONDS = 900
MESSAGE_LINES = 30
NAN_BITS = re.compile(r"nan/[0-9a-f]{16}")


@dataclass(frozen=True)
class Settings:
    compiler: Path
    python: str
    level: str = "2"
    any_nan: bool = False
    numpy: Path | None = None  # The folder that has it, if the functions are to use it.
    header: Path | None = None  # The one that they are to call.
    machine_types: bool = False
    threads: bool = False


@dataclass(frozen=True)
class Failure:
    case: program.Case
    summary: str
    detail: str


@dataclass
class Outcome:
    cases: int = 0
    calls: int = 0
    failures: list[Failure] = field(default_factory=list)
    reach: Reach = field(default_factory=Reach)

    def add(self, other):
        self.cases += other.cases
        self.calls += other.calls
        self.failures += other.failures
        self.reach.add(other.reach)


class BatchError(Exception):
    """A step failed for the whole module. The arguments are a summary and the details."""


def has_steady_nans(python):
    """In some builds, which of two NaNs an operator passes on changes as the code warms up."""
    program = (
        "import math\n"
        "def signs(a, b): return [math.copysign(1, x) for x in (a + b, a - b, a * b)]\n"
        "print(len({str(signs(math.nan, -math.nan)) for _ in range(100)}))"
    )
    return subprocess.check_output([python, "-I", "-c", program], text=True) == "1\n"


def check(cases, settings):
    """A batch that does not compile or import is halved until the cases to blame are alone."""
    try:
        with tempfile.TemporaryDirectory(prefix="py2cpp-fuzz-") as folder:
            return check_in(Path(folder), cases, settings)
    except BatchError as error:
        if len(cases) == 1:
            return Outcome(cases=1, failures=[Failure(cases[0], *error.args)])
        outcome = check(cases[: len(cases) // 2], settings)
        outcome.add(check(cases[len(cases) // 2 :], settings))
        return outcome


def check_in(folder, cases, settings):
    source = folder / f"{MODULE}.py"
    source.write_text(program.render(cases))
    outcome = Outcome(cases=len(cases), calls=sum(len(case.scripts) for case in cases))
    headers = [settings.header] if settings.header else []
    compile_module(source, folder / "module", settings, f"-O{settings.level}", *headers)
    for header in headers:
        for built in (folder / "module").glob(f"{header.stem}.*"):
            shutil.copy(built, folder)
    outcome.reach.add_ir(emit_ir(source, settings))
    expected = observe(source, folder, folder / "interpreted", settings)
    actual = observe(source, folder / "module", folder / "compiled", settings)
    for case in cases:
        outcome.reach.add_statistics((actual / f"{case.name}.err").read_text(errors="replace"))
        transcripts = [read_transcript(side / case.name, settings) for side in (expected, actual)]
        if failure := compare(case, *transcripts):
            outcome.failures.append(failure)
    return outcome


def emit_ir(source, settings):
    output = source.parent / "ir"
    compile_module(source, output, settings, "--emit=ir")
    return (output / f"{MODULE}.ir").read_text()


def compile_module(source, output, settings, *options):
    command = [settings.compiler, source, "-o", output, "--python", settings.python, "--strict"]
    environment = os.environ | {"PY2CPP_VERIFY_IR": "1"}
    run_step("does not compile", [*command, *options], env=environment, timeout=COMPILE_SECONDS)


def observe(source, module_folder, output, settings):
    output.mkdir()
    environment = {name: value for name, value in os.environ.items() if name != "PY2CPP_DISABLE"}
    environment |= {
        "PYTHONPATH": os.pathsep.join(
            map(str, filter(None, [Path(__file__).parents[1], TYPES, settings.numpy]))
        ),
        "PYTHONHASHSEED": "0",
        "PYTHONMALLOC": "debug",  # Poisons freed objects.
        "PY2CPP_STATS": "1",
    }
    command = [settings.python, "-B", "-m", "fuzzer.observe", source, module_folder, output]
    run_step(f"does not import when {output.name}", command, env=environment)
    return output


def run_step(summary, command, **options):
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", check=False, **options
        )
    except subprocess.TimeoutExpired as error:
        raise BatchError(summary, str(error)) from error
    if done.returncode != 0:
        message = done.stderr.splitlines()[:MESSAGE_LINES]
        raise BatchError(summary, "\n".join([*message, f"exit status {done.returncode}"]))


def read_transcript(stem, settings):
    """Return the lines of each call. The last ends with how the process did."""
    text = stem.with_suffix(".out").read_text(errors="replace")
    text += EXIT_LINE.sub("", stem.with_suffix(".err").read_text(errors="replace"))
    if settings.any_nan:
        text = NAN_BITS.sub("nan", text)
    return [call.splitlines() for call in re.split(r"^(?=#> )", text, flags=re.MULTILINE) if call]


def compare(case, expected, actual):
    """The failure's case keeps the calls up to the first that differs."""
    if "exit status 0" not in expected[-1]:
        return Failure(case, "does not finish when interpreted", "\n".join(expected[-1]))
    for number, (left, right) in enumerate(zip_longest(expected, actual, fillvalue=[]), start=1):
        if left != right:
            lines = difflib.unified_diff(left, right, "interpreted", "compiled", n=99, lineterm="")
            summary = "differs" if "exit status 0" in actual[-1] else "differs and crashes"
            shorter = program.Case(case.name, case.source, case.scripts[:number])
            return Failure(shorter, f"{summary} in call {number}", "\n".join(lines))
    return None
