"""Machine integers and floats, and containers that check what is put in them."""

from .containers import CheckedDict, CheckedList
from .machine import float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64

__all__ = [
    "CheckedDict",
    "CheckedList",
    "float32",
    "float64",
    "int8",
    "int16",
    "int32",
    "int64",
    "uint8",
    "uint16",
    "uint32",
    "uint64",
]
