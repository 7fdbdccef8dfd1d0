"""Shifts of one int both ways, which are a rotation only if the int and the counts suit."""

from py2cpp_types import uint8, uint16, uint32, uint64


def left(x: int, bits: int) -> int:
    return uint32(x << bits | x >> (32 - bits))


def right(x: int, bits: int) -> int:
    return uint32(x >> bits | x << (-bits & 31))


def by_constants(x: int) -> tuple[int, ...]:
    return (
        uint8(x << 3 | x >> 5),
        uint16(x >> 7 | x << 9),
        uint32(x << 13 | x >> 18),
        uint64(x << 1 | x >> 63),
    )


def unrelated(x: int, up: int, down: int) -> int:
    return uint16(x << up | x >> down)


def main() -> None:
    for x in 0, 1, 0xA5, 0x8001, 0x80000001, 2**32 - 1, 2**32, 2**63 - 1, 2**64 + 5, -1, -(2**40):
        print(x, by_constants(x))
        print([unrelated(x, up, down) for up in (0, 4, 16, 64) for down in (0, 12, 16, 64)])
        for bits in -1, 0, 1, 13, 31, 32, 33, 64:
            for function in left, right:
                try:
                    print(function(x, bits), end=" ")
                except ValueError as error:
                    print(error, end=" ")
        print()
