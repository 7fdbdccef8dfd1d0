"""Temporaries die in the interpreter's order, when an error unwinds or an item is replaced."""


class Noisy:
    def __init__(self, name, last_wish=None):
        self.name = name
        self.last_wish = last_wish

    def __del__(self):
        print("del", self.name)
        if self.last_wish:
            self.last_wish()

    def echo(self, value):
        return value


def fail_inside_a_loop(divisor):
    for _ in [Noisy("first"), Noisy("second")]:
        Noisy("receiver").echo(1 // divisor)


def replace_last(items: list[object]):
    items[-1] = Noisy("new")


def main():
    try:
        fail_inside_a_loop(0)
    except ZeroDivisionError:
        print("caught")
    items = [Noisy("other")]
    items.append(Noisy("old", items.clear))
    replace_last(items)
