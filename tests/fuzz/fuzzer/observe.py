"""Runs a program's cases under the target interpreter: observe SOURCE MODULE_FOLDER OUTPUT_FOLDER.

Each case runs in a process of its own, so a crash or a hang costs only that case. Its transcript
goes to CASE.out, and its standard error to CASE.err.
"""

import gc
import importlib
import os
import resource
import signal
import sys
from importlib.machinery import ExtensionFileLoader
from pathlib import Path

from fuzzer import program
from fuzzer.transcript import recording_hooks, run_script

CPU_SECONDS = 10
WAIT_SECONDS = 120


def load(source, folder):
    sys.path.insert(0, str(folder))
    module = importlib.import_module(source.stem)
    if folder != source.parent and not isinstance(module.__spec__.loader, ExtensionFileLoader):
        sys.exit(f"expected an extension, but the import found {module.__spec__.origin}")
    return module


def run_case(module, case, output):
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS + 1))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.alarm(WAIT_SECONDS)
    os.dup2(os.open(output.with_suffix(".err"), os.O_WRONLY | os.O_CREAT), sys.stderr.fileno())
    with output.open("w", buffering=1) as transcript, recording_hooks():
        for script in case.scripts:
            print("#>", script, file=transcript)
            print("\n".join(run_script(module, script)), file=transcript)


def main():
    source, module_folder, output_folder = map(Path, sys.argv[1:])
    module = load(source, module_folder)
    gc.freeze()
    for case in program.parse(source.read_text()):
        output = output_folder / f"{case.name}.out"
        child = os.fork()
        if child == 0:
            run_case(module, case, output)
            return  # An ordinary exit, which prints the statistics.
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        ending = f"exit status {status}" if status >= 0 else signal.strsignal(-status)
        with output.open("a") as transcript:
            print(ending, file=transcript)


if __name__ == "__main__":
    main()
