"""The command line of tests/fuzz/run."""

import argparse
import os
import shutil
import sys
from pathlib import Path

from fuzzer import headers, program
from fuzzer.campaign import generate_all, run_campaign
from fuzzer.check import Settings, check, has_steady_nans
from fuzzer.reach import ROOT

BUILD = Path(os.environ.get("PY2CPP_BUILD_DIR") or ROOT / "build")


def positive(text):
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"expected a positive integer, not {text!r}")
    return int(text)


def executable(text):
    if not (path := shutil.which(text)):
        raise argparse.ArgumentTypeError(f"no such program: {text}")
    return os.path.abspath(path)


def saved_cases(text):
    if not Path(text).is_file() or not (cases := program.parse(Path(text).read_text())):
        raise argparse.ArgumentTypeError(f"{text} is not a file of cases")
    return cases


def parse_options():
    parser = argparse.ArgumentParser(
        prog="tests/fuzz/run",
        description="Compare compiled with interpreted runs of random functions.",
    )
    add = parser.add_argument
    add("-n", "--count", type=positive, default=500, help="how many functions (%(default)s)")
    add("--seed", type=int, default=1, help="which functions (%(default)s)")
    add("--first", type=int, default=0, metavar="N", help="number of the first (%(default)s)")
    add("--python", type=executable, default=sys.executable, metavar="EXE", help="the target")
    add("--compiler", type=executable, metavar="EXE", help="py2cpp (the one in the build folder)")
    add("-O", dest="level", choices="0123", default="2", help="Clang's level (%(default)s)")
    add("-j", "--jobs", type=positive, default=os.cpu_count(), help="batches at a time")
    add("--batch", type=positive, default=50, metavar="N", help="functions a module (%(default)s)")
    add("--max-failures", type=positive, default=50, metavar="N", help="then stop (%(default)s)")
    add("--keep", type=Path, default=BUILD / "fuzz", metavar="DIR", help="for failing functions")
    add("--any-nan", action="store_true", help="ignore the sign and payload of NaNs")
    subject = parser.add_mutually_exclusive_group().add_argument
    subject("--header", action="store_true", help="test calls of a C++ header's functions")
    subject("--machine-types", action="store_true", help="test py2cpp_types")
    subject("--threads", action="store_true", help="test loops that let go of the GIL")
    subject("--numpy", type=Path, metavar="DIR", help="test arrays, with the NumPy in this folder")
    add("--replay", type=saved_cases, nargs="+", metavar="FILE", help="check saved functions")
    add("--print", action="store_true", help="only print the functions and their calls")
    options = parser.parse_args()
    options.compiler = options.compiler or BUILD / "bin/py2cpp"
    if not options.print and not Path(options.compiler).exists():
        parser.error(f"{options.compiler} is missing; run scripts/build")
    return options


def replay(files, settings):
    failures = [failure for cases in files for failure in check(cases, settings).failures]
    for failure in failures:
        print(f"{failure.case.name} {failure.summary}\n{failure.case.source}\n{failure.detail}\n")
    print(f"{sum(map(len, files))} functions, {len(failures)} failed")
    return 1 if failures else 0


def main():
    options = parse_options()
    settings = Settings(
        Path(options.compiler),
        options.python,
        options.level,
        options.any_nan or not has_steady_nans(options.python),
        options.numpy and options.numpy.resolve(),
        headers.HEADER if options.header else None,
        options.machine_types,
        options.threads,
    )
    numbers = range(options.first, options.first + options.count)
    if options.print:
        print(program.render(generate_all(options.seed, settings, numbers)), end="")
        return 0
    if options.replay:
        return replay(options.replay, settings)
    limits = {"jobs": options.jobs, "batch": options.batch, "max_failures": options.max_failures}
    outcome = run_campaign(options.seed, numbers, settings, options.keep, **limits)
    print(outcome.reach.report())
    print(f"{outcome.cases} functions, {outcome.calls} calls, {len(outcome.failures)} failed")
    return 1 if outcome.failures else 0


if __name__ == "__main__":
    sys.exit(main())
