"""What the backend tells the user."""

import sys


class BuildError(SystemExit):
    """Frontends show a hook's output as it is. This ends one with a message and no traceback."""

    def __init__(self, message: str) -> None:
        super().__init__(f"py2cpp-build: error: {message}")


def say(message: str) -> None:
    print(f"py2cpp-build: {message}", file=sys.stderr, flush=True)
