"""JSON-RPC with the compiler, one message to a line."""

import itertools
import json
import os
import sys
from typing import Any

Json = dict[str, Any]


class QueryError(Exception):
    """The compiler refused a request."""


class Channel:
    """Takes standard input and output for itself. What is printed then goes to standard error."""

    def __init__(self) -> None:
        self._input = os.fdopen(os.dup(0), "rb")
        self._output = os.fdopen(os.dup(1), "wb")
        self._ids = itertools.count(1)
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        sys.stdout.flush()
        sys.stdout = sys.stderr

    def receive(self) -> Json | None:
        """None once the compiler has finished."""
        line = self._input.readline()
        return json.loads(line) if line else None

    def send(self, **fields: object) -> None:
        self._output.write(json.dumps({"jsonrpc": "2.0", **fields}).encode() + b"\n")
        self._output.flush()

    def ask(self, method: str, params: Json | None = None) -> Any:
        self.send(id=next(self._ids), method=method, params=params or {})
        answer = self.receive()
        if answer is None:
            sys.exit(1)
        if "error" in answer:
            raise QueryError(answer["error"]["message"])
        return answer["result"]


# On import, so that a print() at the top level of a plugin is harmless too. The variable is removed
# because the plugin's own children are not plugins.
CHANNEL = Channel() if os.environ.pop("PY2CPP_PLUGIN", None) else None
