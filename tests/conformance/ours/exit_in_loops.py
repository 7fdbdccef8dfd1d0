"""After an exit inside `for` inside `try`, each loop goes on from where it was."""

from typing import Any


def over_ranges(value: int, divisor: int) -> object:
    seen = []
    try:
        for i in range(7, -3, -4):
            for j in range(2):
                value = value * 1000 + i // (divisor + i + j)
                seen.append((i, j))
        else:
            seen.append((0, 0))
    except ZeroDivisionError as error:
        return str(error), value, seen
    return value, seen, i, j


def over_growing_list(items: list[int]) -> object:
    total = 0
    try:
        for index, item in enumerate(items, 10):
            total += item * index
            if len(items) < 6:
                items.append(index)
    except TypeError as error:
        return str(error), total, index
    finally:
        items.append(-1)
    return total, items


def over_text_and_bytes(text: str, data: bytes, value: int) -> int:
    try:
        for character in text:
            for byte in data:
                if byte == 0:
                    continue
                value = value * byte + ord(character)
            if character == "!":
                break
    finally:
        value += 1
    return value


def at_the_end_of_int64(start: int) -> list[int]:
    return [i + 1 for i in range(start, start + 3)]


def main() -> None:
    for value, divisor in (1, 5), (2**40, 5), (2**52, 5), (1, -4), (2**52, 1):
        print(over_ranges(value, divisor))
    lists: list[Any] = [[1, 2], [1, 2**62, 3], [1, 2.5, 3], [1, True], [1, 2**70], [1, None, 3]]
    for items in lists:
        print(over_growing_list(items))
    for value in 0, 2**30, 2**50, 2**62:
        print(over_text_and_bytes("a\u20ac!z", b"\x07\x00\xff", value))
    for start in 0, 2**63 - 4, 2**63 - 3, 2**63 - 2, -(2**63):
        print(at_the_end_of_int64(start))
