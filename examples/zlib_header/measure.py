"""Says how well files compress, through the module that py2cpp makes of deflate.hpp."""

import sys
from pathlib import Path

import deflate


def packed(data: bytes) -> bytes:
    target = bytearray(deflate.bound(len(data)))
    return bytes(target[: deflate.pack(data, target, deflate.Level.Best)])


def main() -> None:
    for name in sys.argv[1:]:
        data = Path(name).read_bytes()
        print(f"{name}: CRC {deflate.checksum(data):08x}, {len(data)} -> {len(packed(data))} bytes")
