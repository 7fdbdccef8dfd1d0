"""The interpreted code that generated programs and their scripts call.

To the compiler it is all unknown code. Each time some of it runs, it logs an event, and a script
may have planned a disturbance for that moment.
"""

import builtins
import enum
import functools
import threading

from fuzzer.describe import describe

# A private copy, since scripts patch the real ones.
__builtins__ = dict(vars(builtins))

MISSING = object()
CLOSE = object()


class Stage:
    def __init__(self):
        self.reset()

    def reset(self):
        self.events = []
        self.kept_numbers = []  # Described again at the end, in case one was changed in place.
        self.plans = {}
        self.patches = []
        self.is_muted = False

    def log(self, what, *values):
        if self.is_muted:
            return
        self.kept_numbers += [value for value in values if type(value) in (int, float)]
        self.events.append(" ".join([what, *map(self.describe, values)]))
        if plan := self.plans.pop(len(self.events), None):
            plan()

    def describe(self, value):
        was_muted, self.is_muted = self.is_muted, True
        try:
            return describe(value)
        finally:
            self.is_muted = was_muted

    def undo_patches(self):
        self.plans.clear()
        while self.patches:
            owner, name, original = self.patches.pop()
            if original is MISSING:
                delattr(owner, name)
            else:
                setattr(owner, name, original)


stage = Stage()


def note(value):
    stage.log("note", value)
    return value


# Called through C in both runs, since compiled code never hands a callee its temporaries to free.
# docs/semantics.md lists that difference.
last = functools.partial(lambda *values: values[-1])


def at(moment, disturbance):
    """Run `disturbance` within the call's event of that number, or now if it is 0."""
    if moment:
        stage.plans[len(stage.events) + moment] = disturbance
    else:
        disturbance()


def fail():
    raise KeyError("planned")


def patch(owner, name, value):
    stage.patches.append((owner, name, getattr(owner, name, MISSING)))
    setattr(owner, name, value)


def alter(owner, name, change):
    patch(owner, name, altered(getattr(owner, name), change))


def altered(function, change):
    def replacement(*arguments, **keywords):
        stage.log("patched")
        result = function(*arguments, **keywords)
        return change(result) if type(result) in (int, float) else result

    return replacement


def same(number):
    return number


def successor(number):
    return number + 1


def halved(number):
    return number / 2


def drive(generator, steps):
    """Send, throw or close for each step, then drop the generator wherever it is."""
    for step in steps:
        try:
            if step is CLOSE:
                stage.log("closed", generator.close())
            elif isinstance(step, Exception):
                stage.log("yielded", generator.throw(type(step)(*step.args)))
            else:
                stage.log("yielded", generator.send(step))
        except StopIteration as stop:
            return stop.value
    return "unfinished"


class Noisy:
    """Shows when it dies."""

    def __init__(self, number):
        self.number = number

    def __del__(self):
        stage.log("del", self.number)

    def __repr__(self):
        return f"Noisy({self.number!r})"

    def __add__(self, other):
        stage.log("add", self, other)
        return Noisy(-1)

    def __bool__(self):
        return note(self.number) != 2

    def __len__(self):
        return note(3)

    def __getitem__(self, key):
        return note(key)

    __iter__ = None  # Or __getitem__ would make it an endless sequence.

    def echo(self, value):
        stage.log("echo", self, value)
        return value


class Scope(Noisy):
    def __init__(self, number, swallows):
        super().__init__(number)
        self.swallows = swallows

    def __enter__(self):
        return note(self.number)

    def __exit__(self, kind, error, traceback):
        stage.log("exit", error)
        return self.swallows and isinstance(error, Exception)


class Level(enum.IntEnum):
    HIGH = 2


def loud_subclass(base, methods):
    """A subclass that logs its methods, which a fast path for `base` would skip."""

    def logging(name):
        def method(self, *arguments):
            stage.log(name)
            return getattr(base, name)(self, *arguments)

        return method

    names = [name for stem in methods.split() for name in (stem, f"__{stem}__", f"__r{stem}__")]
    members = {name: logging(name) for name in names if hasattr(base, name)}
    return type(f"Loud{base.__name__.title()}", (base,), {**members, "__hash__": base.__hash__})


NUMBER_METHODS = (
    "add sub mul truediv floordiv mod pow lshift rshift and or xor neg abs invert bool"
    " lt le eq ne gt ge round floor ceil"
)
SEQUENCE_METHODS = "getitem setitem len iter contains eq ne add iadd append pop"
LoudInt = loud_subclass(int, NUMBER_METHODS)
LoudFloat = loud_subclass(float, NUMBER_METHODS)
LoudList = loud_subclass(list, SEQUENCE_METHODS)
LoudTuple = loud_subclass(tuple, SEQUENCE_METHODS)
LoudStr = loud_subclass(str, SEQUENCE_METHODS)
LoudBytes = loud_subclass(bytes, SEQUENCE_METHODS)


@functools.cache
def subclass(base):
    """Its fields are in another order, and it overrides the generated methods."""

    def initialize(self, n, x):
        self.extra = self.link = None
        base.__init__(self, n, x)

    overrides = {
        name: altered(method, successor) for name, method in vars(base).items() if "find_" in name
    }
    return type("RecordSubclass", (base,), {"__init__": initialize, **overrides})


@functools.cache
def with_property(base):
    n = property(lambda _: note(11), lambda _, value: note(value))
    return type("RecordWithProperty", (base,), {"n": n, "__slots__": ()})


@functools.cache
def with_hooks(base):
    class RecordWithHooks(base):
        def __getattribute__(self, name):
            stage.log("get", name)
            return super().__getattribute__(name)

        def __setattr__(self, name, value):
            stage.log("set", name, value)
            super().__setattr__(name, value)

    return RecordWithHooks


def with_dict(instance):
    """Asking for the dict changes how some versions of CPython store the fields."""
    getattr(instance, "__dict__", None)
    return instance


def accompanied(work):
    """Without a second thread, no loop lets go of the GIL."""
    done = threading.Event()
    bystander = threading.Thread(target=done.wait)
    bystander.start()
    try:
        return work()
    finally:
        done.set()
        bystander.join()
