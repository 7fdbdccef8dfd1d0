"""Objects die at the same moments, and in the same order, whether or not a function exits."""


class Noisy:
    def __init__(self, name: str) -> None:
        self.name = name

    def __del__(self) -> None:
        print("del", self.name)

    def echo(self, n: int) -> int:
        print("echo", self.name)
        return n


def middle(left: Noisy, n: int, right: Noisy) -> int:
    print("middle")
    return n


def as_arguments(n: int) -> int:
    result = middle(Noisy("left"), n * n, Noisy("right"))
    print("after the call")
    return result


def as_receiver(n: int) -> int:
    return Noisy("outer").echo(Noisy("inner").echo(n * n) + 1)


def as_unread_locals(n: int) -> int:
    _first, _second = Noisy("first"), Noisy("second")
    n = n * n
    _first = Noisy("third")
    print("end of body")
    return n


def held_by_loop(n: int) -> int:
    for item in [Noisy("a"), Noisy("b"), Noisy("c")]:
        n = n * n
        if item.name == "b":
            break
    print("after the loop")
    return n


def dropped_by_error(n: int) -> object:
    try:
        return Noisy("below"), [Noisy("above"), n * n // 0]
    except ZeroDivisionError:
        print("handler")
    return None


def overwritten_by_number(items: list[int], n: int) -> None:
    items[0] = n + 1
    print("after the store")
    items[1] = n * n


def main() -> None:
    functions = as_arguments, as_receiver, as_unread_locals, held_by_loop, dropped_by_error
    for n in 3, 2**32:
        for function in functions:
            print(function.__name__, function(n))
        items: list = [Noisy("item 0"), Noisy("item 1")]
        overwritten_by_number(items, n)
        print(items)
