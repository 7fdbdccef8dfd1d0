"""An exit inside `finally` or `with` keeps the pending return, jump or exception."""

import sys
import traceback


class Scope:
    def __init__(self, name: str, swallows: bool) -> None:
        self.name = name
        self.swallows = swallows

    def __enter__(self) -> int:
        print("enter", self.name)
        return 2**31

    def __exit__(self, kind: object, error: object, trace: object) -> bool:
        print("exit", self.name, repr(error))
        return self.swallows


def pending_return(n: int) -> int:
    try:
        return n + 1
    finally:
        n = n * n
        print("finally", n)


def pending_jumps(n: int) -> list[int]:
    seen = []
    for i in range(5):
        try:
            if i == 1:
                continue
            if i == 3:
                break
            seen.append(i)
        finally:
            n = n * 2**15
            seen.append(n)
    return seen


def pending_exception(n: int) -> None:
    try:
        try:
            raise KeyError(n)
        finally:
            print(n * n, repr(sys.exception()))
    finally:
        print("outer finally")


def inside_with(n: int, divisor: int) -> object:
    with Scope("outer", True) as factor, Scope("inner", False):
        n = n * factor
        return n // divisor
    return "swallowed", n


def main() -> None:
    for n in 1, 2**10, 2**20, 2**40, 1:
        print(pending_return(n), pending_jumps(n))
        print(inside_with(n, 3), inside_with(n, 0))
        try:
            pending_exception(n)
        except KeyError as error:
            print(repr(error), [line for _, line in traceback.walk_tb(error.__traceback__)])
