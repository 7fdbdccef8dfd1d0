"""The module-wide pool of the constants, names and code objects that compiled code uses."""

import struct
from collections.abc import Callable
from types import CodeType

from . import Json
from .literals import literal

LONGEST_TEXT = 60
MOST_KEYWORDS = 15  # CPython passes any more in a dict.
KINDS = {type(None): "none", bool: "bool", float: "float", bytes: "bytes"}


class Pool:
    """Holds each object once, so that what CPython shares stays shared."""

    def __init__(self, marker: str | None) -> None:
        """A pool with no marker is for the frontend stage, which has no hooks and no image."""
        self.values: list[object] = []
        self.descriptions: list[Json] = []
        self._places: dict[int, int] = {}
        self._marker = marker
        for value in (marker, None, True, False):  # The run time finds the marker first.
            self.add(value)

    def add(self, value: object) -> int:
        if id(value) not in self._places:
            self._places[id(value)] = self._append(value, self._describe(value))
        return self._places[id(value)]

    def add_code(self, code: CodeType, name: str) -> int:
        return self._append(code, {"type": "object", "text": f"<code {name}>"})

    def _describe(self, value: object) -> Json:
        if self._marker is None:
            return describe_constant(value, literal)
        if isinstance(value, str) and value.startswith(self._marker):
            return {"type": "object", "text": f"<hook{value.removeprefix(self._marker)}>"}
        if isinstance(value, slice):
            bounds = [value.start, value.stop, value.step]
            if all(isinstance(bound, int | None) for bound in bounds):
                return describe_constant(value, shortened) | {
                    "bounds": [self.add(x) for x in bounds]
                }
        return describe_constant(value, shortened)

    def _append(self, value: object, description: Json) -> int:
        self.values.append(value)
        self.descriptions.append(description)
        return len(self.values) - 1


def describe_constant(value: object, spell: Callable[[object], str]) -> Json:
    return {
        "type": type_of(value),
        "bits": bits_of(value),
        "text": value if is_name(value) else spell(value),
        "is_name": is_name(value),
        "names": value if could_be_keywords(value) else [],
    }


def is_name(value: object) -> bool:
    return isinstance(value, str) and value.isidentifier()


def could_be_keywords(value: object) -> bool:
    return isinstance(value, tuple) and len(value) <= MOST_KEYWORDS and all(map(is_name, value))


def kind_of(value: object) -> str:
    """The narrowest ir::Kind that covers the value."""
    if type(value) is int:
        return "int" if -(2**63) <= value < 2**63 else "word" if 0 <= value < 2**64 else "big"
    if type(value) is str:
        return "char" if len(value) == 1 else "str"
    return KINDS.get(type(value), "object")


def type_of(value: object) -> object:
    """A kind's name, or for a tuple the list of its items' types."""
    return [type_of(item) for item in value] if isinstance(value, tuple) else kind_of(value)


def bits_of(value: object) -> int:
    if isinstance(value, float):
        return int.from_bytes(struct.pack("<d", value), "little", signed=True)
    if isinstance(value, int) and kind_of(value) != "big":
        return int(value) if value < 2**63 else value - 2**64
    return ord(value) if isinstance(value, str) and len(value) == 1 else 0


def shortened(value: object) -> str:
    text = stable_repr(value)
    return text if len(text) <= LONGEST_TEXT else text[: LONGEST_TEXT - 3] + "..."


def stable_repr(value: object) -> str:
    """A set's own order changes from run to run, and decimal is slow for a huge int."""
    if isinstance(value, frozenset):
        return "{" + ", ".join(sorted(map(stable_repr, value))) + "}"
    if isinstance(value, int) and value.bit_length() > 4 * LONGEST_TEXT:
        return hex(value)
    return repr(value)
