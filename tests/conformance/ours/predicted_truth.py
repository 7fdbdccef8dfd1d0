"""A test of something that is predicted to have no __bool__ or __len__ of its own."""

import collections
import enum


class Node:
    def __init__(self, following: "Node | None"):
        self.following = following


class Loud(list):
    def __len__(self):
        print("__len__")
        return 0


class Refusing(int):
    def __bool__(self):
        raise ValueError("no answer")


class Level(enum.IntFlag):
    LOW = 1


def count_true(flags: list[bool]) -> int:
    count = 0
    for index in range(len(flags)):
        if flags[index]:
            count += 1
    return count


def length_of(node: Node | None) -> int:
    length = 0
    while node:
        length += 1
        node = node.following
    return length


def or_default(names: list[str] | None, text: str | None):
    return names or ["none"], text and text.upper()


def pick(flags: list[bool]) -> int:
    total = 0
    for flag in flags:
        cost = 0 if flag else 1000
        total += cost
    return total


def main():
    values = [True, False, None, 0, 7, 0.0, -1.5, "", "a", b"", bytearray(1), (), [0], {}, {1}]
    values += [frozenset(), object(), collections.Counter(), collections.deque([1]), range(0)]
    for value in [*values, Loud([1]), Level(0), Level.LOW, Refusing(1)]:
        try:
            print(count_true([True, value, value]), pick([value, False]), end=" ")
            print(or_default(value, None)[0] is value)
        except ValueError as error:
            print(error)
    print(or_default([], ""), or_default(["a"], "b"))

    chain = Node(Node(Node(None)))
    print(length_of(chain), length_of(None))
    Node.__len__ = lambda self: int(self.following is not None)
    print(length_of(chain))
    Node.__bool__ = lambda _self: False
    print(length_of(chain))
