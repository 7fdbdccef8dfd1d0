"""Loops that run in strips, or without checks of their indexes, at the edges of those."""

STRIP = 2**16


def swapping(start: int, stop: int, wanted: int) -> tuple[int, int, int]:
    a = 1
    b = 2
    i = -1
    for i in range(start, stop):
        a, b = b, (a + (i & 255)) % 1009
        if i == wanted:
            break
    else:
        a = -a
    return a, b, i


def outgrowing(count: int, step: int) -> int:
    total = 0
    for i in range(count):
        total += step + (i & 1)
    return total


def words(data: bytes, start: int, stop: int, step: int) -> int:
    total = 0
    for i in range(start, stop, step):
        total = (total * 31 + (data[i] | data[i + 1] << 8) + data[i - 1]) % 1000003
    return total


def running_sums(source: bytes, target: bytearray, shift: int) -> None:
    for i in range(len(source)):
        target[i] = (source[i] + source[i + shift]) & 255


def main() -> None:
    for count in -1, 0, 1, STRIP - 1, STRIP, STRIP + 1, 2 * STRIP, 3 * STRIP + 7:
        for start in 0, -STRIP - 3, -(2**63) + 1, 2**63 - 1 - max(count, 0):
            print(*(swapping(start, start + count, start + at) for at in (0, STRIP, 9 * STRIP)))
        print(outgrowing(count, 2**63 // (STRIP + 1)))

    data = bytes(range(3, 250, 7))
    for kind in bytes, bytearray:
        for bounds in (0, 35, 1), (0, 36, 2), (0, 36, 1), (-35, 5, 3), (34, -36, -1), (34, -37, -1):
            try:
                print(words(kind(data), *bounds))
            except IndexError as error:
                print(error)
    for shift in -37, -1, 0, 1, 2**63 - 1:
        shared = bytearray(data)
        try:
            running_sums(shared, shared, shift)
        except IndexError as error:
            print(error)
        print(shared.hex())
