"""Classes that have no instances of their own: calling one gives a plain int or float."""

from array import array
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias


class _MachineType(type):
    def __instancecheck__(cls, value: object) -> bool:
        """Whether it is a number of that kind, which a call would leave as it is."""
        return isinstance(value, cls.__bases__) and (cls(value) == value or value != value)


def _define(name: str, plain: type, new: Callable[..., object], doc: str) -> type:
    """Compiled code does the work of `new` itself, so that must read no global or builtin."""
    method = staticmethod(new)
    members = {"__new__": method, "__doc__": doc, "__module__": __package__, "__slots__": ()}
    # By this, compiled code knows the class and that it has not been patched.
    members["_original"] = (name, method, new, new.__code__)
    return _MachineType(name, (plain,), members)


def _integer(bits: int, *, signed: bool) -> type:
    mask = (1 << bits) - 1
    lowest = -(1 << (bits - 1)) if signed else 0
    plain = int

    def new(cls: type, value: Any = 0, /) -> int:
        return ((plain(value) - lowest) & mask) + lowest

    doc = f"An int from {lowest} to {lowest + mask}. A call wraps its argument into that range."
    return _define(f"int{bits}" if signed else f"uint{bits}", plain, new, doc)


def _floating(bits: int, doc: str) -> type:
    plain, packed = float, array

    def new(cls: type, value: Any = 0, /) -> float:
        return plain(value) if bits == 64 else packed("f", (plain(value),))[0]

    return _define(f"float{bits}", plain, new, doc)


# Anything but an alias would make a type checker refuse `x: uint32 = 5`, or `x = x + 1`.
if TYPE_CHECKING:
    int8: TypeAlias = int
    int16: TypeAlias = int
    int32: TypeAlias = int
    int64: TypeAlias = int
    uint8: TypeAlias = int
    uint16: TypeAlias = int
    uint32: TypeAlias = int
    uint64: TypeAlias = int
    float32: TypeAlias = float
    float64: TypeAlias = float
else:
    int8, int16, int32, int64 = (_integer(bits, signed=True) for bits in (8, 16, 32, 64))
    uint8, uint16, uint32, uint64 = (_integer(bits, signed=False) for bits in (8, 16, 32, 64))
    float32 = _floating(32, "A float of single precision. A call rounds to the nearest.")
    float64 = _floating(64, "A float of double precision, as Python's are.")
