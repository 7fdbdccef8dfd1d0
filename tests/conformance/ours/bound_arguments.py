"""Keywords and defaults are bound at compile time, yet every change to the callee is seen."""

# ruff: noqa: B006

import sys
from collections.abc import Callable
from dataclasses import dataclass
from unittest import mock

MISSING = object()
RATE = 0.25
by = 3


def clamp(x: float, low: float = 0.0, high: float = 1.0) -> float:
    return low if x < low else high if x > high else x


def scaled(n: int, /, offset: int = -1, *, by: int = 2, rate: float = RATE) -> float:
    return (n * by + offset) * rate


def counted(n: int, *, step: int = 1) -> int:
    total = 0
    for i in range(0, n, step):
        total += i
    return total


def remember(item: object, seen: list[object] = []) -> int:
    seen.append(item)
    return len(seen)


def sized(size: int = MISSING) -> int:
    return 0 if size is MISSING else size + 1


class Meter:
    def __init__(self, level: int) -> None:
        self.level = level

    def read(self, gain: int = 10, *, bias: int = 0) -> int:
        return self.level * gain + bias


class Link:
    def __init__(self, value: int, following: "Link | None" = None) -> None:
        self.value = value
        self.following = following


class Private:
    def __init__(self, first: int, second: int = 2) -> None:
        self.second = first
        self.first = second


@dataclass
class Point:
    x: float
    y: float = 0.5


def survey(meter: Meter, disturb: Callable[[], object]) -> list[object]:
    rows: list[object] = []
    for i in range(3):
        point, private = Point(y=1.5, x=i * 0.5), Private(second=i, first=7)
        rows.append((clamp(i * 0.75), clamp(high=0.5, x=i * 0.3), scaled(i), scaled(i, by=5)))
        rows.append((counted(i + 4), counted(step=2, n=i + 4), meter.read(), meter.read(bias=i)))
        rows.append((point.x, point.y, Point(2.0).y, Link(i).following, vars(private), sized()))
        if i == 1:
            disturb()
    return rows


def patched_by(patch: object) -> None:
    try:
        print(survey(Meter(4), patch.start)[3:])
    except (TypeError, AttributeError) as error:
        print(repr(error))
    finally:
        patch.stop()


def replaced(function: Callable[..., object], attribute: str, value: object) -> None:
    original = getattr(function, attribute)
    try:
        print(survey(Meter(4), lambda: setattr(function, attribute, value))[6:])
    except TypeError as error:
        print(repr(error))
    setattr(function, attribute, original)


def echo(*arguments: object, **keywords: object) -> object:
    return [each for each in arguments if not isinstance(each, Meter)], keywords


def changed_callees() -> None:
    module = sys.modules[__name__]
    for name in ("clamp", "scaled", "counted"):
        patched_by(mock.patch.object(module, name, echo))
    patched_by(mock.patch.object(Meter, "read", echo))
    patched_by(mock.patch.object(Meter, "read", staticmethod(Meter.read)))
    patched_by(mock.patch.dict(scaled.__kwdefaults__, by=2**70))
    patched_by(mock.patch.dict(scaled.__kwdefaults__, clear=True))
    replaced(clamp, "__code__", (lambda high=1, x=2, low=3: (x, low, high)).__code__)
    for defaults in (None, (), (0.25,), (9.0, 0.25, 0.5), (0, 1), (float("nan"), 0.5)):
        replaced(clamp, "__defaults__", defaults)
    for defaults in (None, {"step": 3}, {"step": True}):
        replaced(counted, "__kwdefaults__", defaults)
    replaced(Meter.read, "__defaults__", (0.5,))
    replaced(Point.__init__, "__defaults__", ("other",))
    replaced(Link.__init__, "__defaults__", None)


def renamed_parameters() -> None:
    def initialise(self: Point, y: float, x: float = 8.0) -> None:
        self.x = y
        self.y = x

    patched_by(mock.patch.object(Point, "__init__", initialise))


def default_in_globals() -> list[float]:
    global by
    results = []
    for i in range(3):
        by = i + 1000
        results.append(scaled(i, rate=1.0))
    return results


def shared_dict() -> None:
    original, scaled.__kwdefaults__ = scaled.__kwdefaults__, globals()
    print(default_in_globals())
    scaled.__kwdefaults__ = original


def wrong_calls() -> None:
    calls = (
        lambda: clamp(),
        lambda: clamp(1.0, x=2.0),
        lambda: clamp(1.0, top=2.0),
        lambda: scaled(n=1),
        lambda: counted(4, 2),
        lambda: Meter(1).read(1, 2),
        lambda: Point(y=1.0),
        lambda: Point(1.0, x=1.0),
    )
    for call in calls:
        try:
            print(call())
        except TypeError as error:
            print(error)


class Noisy:
    def __init__(self, name: str) -> None:
        self.name = name
        print("made", name)

    def __del__(self) -> None:
        print("freed", self.name)


def ignore(first: object, second: object = None, *, third: object = None) -> int:
    return 1


def drop_default(item: object = None) -> None:
    drop_default.__defaults__ = (None,)
    print("still has", item.name)


def lifetimes() -> None:
    print(ignore(third=Noisy("third"), second=Noisy("second"), first=Noisy("first")))
    drop_default.__defaults__ = (Noisy("default"),)
    drop_default()
    print(remember(1), remember(item=2), remember(3, []))


def traced_from_the_middle() -> None:
    def trace(frame: object, event: str, _argument: object) -> None:
        if event == "call" and frame.f_code.co_name in ("counted", "read"):
            print({name: value for name, value in frame.f_locals.items() if name != "self"})

    survey(Meter(4), lambda: sys.setprofile(trace))
    sys.setprofile(None)


def main() -> None:
    print(survey(Meter(4), lambda: None))
    changed_callees()
    renamed_parameters()
    shared_dict()
    wrong_calls()
    lifetimes()
    traced_from_the_middle()
