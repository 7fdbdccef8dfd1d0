"""Random functions behave the same compiled and interpreted, and the fuzzer can tell when not."""

import re

import pytest

from support import ROOT, Compiler, pythons, write_files
from support.numpy_wheels import numpy_folder

# Each part is one module, and each interpreter gets functions of its own.
PARTS = 3
FUNCTIONS_PER_PART = 66

PLANTED_FAULTS = """
    # Case signed_zero
    def signed_zero():
        return 0.0 if __spec__.origin.endswith(".py") else -0.0

    #> result = m.signed_zero()

    # Case crash
    def crash():
        import os
        return __spec__.origin.endswith(".py") or os.abort()

    #> result = m.crash()

    # Case sound
    def sound():
        return 1

    #> result = m.sound()
"""


def fuzz(*arguments, **options):
    return pythons()[0].run("-m", "fuzzer", *arguments, path=[ROOT / "tests/fuzz"], **options)


def passing_report(python, count, *options):
    cases = ["--seed", python.version[1], "-n", count, "--batch", count, *options]
    target = ["--compiler", Compiler.executable, "--python", python.executable]
    report = fuzz(*cases, *target, "-j1").stdout
    assert re.search(rf"^{count} functions, \d+ calls, 0 failed$", report, re.MULTILINE)
    return report


def reached_in(report):
    lines = re.findall(r"^  reached: (.*)", report, re.MULTILINE)
    return set(re.findall(r"(\w+) \(", " ".join(lines)))


@pytest.mark.parametrize("part", range(PARTS))
def test_random_functions(python, part):
    report = passing_report(python, FUNCTIONS_PER_PART, "--first", part * FUNCTIONS_PER_PART)
    for title in "Fast paths in the IR", "Guards in the IR", "Kinds of exit taken":
        assert re.search(rf"^{title}: [1-9]", report, re.MULTILINE)


def test_random_functions_of_arrays(python):
    assert "np_compute" in reached_in(passing_report(python, 40, "--numpy", numpy_folder(python)))


def test_random_calls_of_a_header(python):
    assert "guard_foreign_method" in reached_in(passing_report(python, 30, "--header"))


def test_random_functions_of_machine_types(python):
    reached = reached_in(passing_report(python, 40, "--machine-types"))
    assert {"guard_machine_type", "packed_update", "guard_reads_as_list"} <= reached


def test_random_loops_that_let_go(python):
    assert "guard_unchanged" in reached_in(passing_report(python, 16, "--threads"))


def test_finds_planted_faults(tmp_path):
    write_files(tmp_path, {"faults.py": PLANTED_FAULTS})
    done = fuzz("--compiler", Compiler.executable, "--replay", tmp_path / "faults.py", check=False)
    assert done.returncode == 1
    assert "signed_zero differs in call 1" in done.stdout
    assert "crash differs and crashes in call 1" in done.stdout
    assert "3 functions, 2 failed" in done.stdout


def test_a_function_depends_only_on_its_seed_and_number():
    together = fuzz("--print", "-n", 40, env={"PYTHONHASHSEED": 1}).stdout
    later = fuzz("--print", "--first", 20, "-n", 20, env={"PYTHONHASHSEED": 2}).stdout
    assert together.endswith(later[later.index("# Case case_20") :])
    assert together != fuzz("--print", "-n", 40, "--seed", 2).stdout
