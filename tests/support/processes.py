"""Runs programs with their output captured."""

import os
import shlex
import subprocess

# Only there to end a hang: no test depends on how long something takes.
TIMEOUT_SECONDS = 1800


def run(command, *, env=None, cwd=None, check=True, timeout=TIMEOUT_SECONDS):
    """`env` is added to this process's environment. With `check`, a failure fails the test."""
    command = [str(word) for word in command]
    done = subprocess.run(
        command,
        env=os.environ | {name: str(value) for name, value in (env or {}).items()},
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="backslashreplace",
        timeout=timeout,
        check=False,
    )
    if check and done.returncode != 0:
        raise AssertionError(
            f"exit status {done.returncode} from {shlex.join(command)}\n"
            f"{done.stdout[-2000:]}{done.stderr[-8000:]}"
        )
    return done
