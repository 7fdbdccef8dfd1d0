"""Each `observe_...` function looks at one of the differences in docs/semantics.md."""

import gc
import sys
import types
import weakref


class Resource:
    def is_freed_by_del(self):
        watcher = weakref.ref(self)
        del self
        return watcher() is None


def doubled_twice(x: float) -> tuple[float, float]:
    y = x * 2.0
    return y, y


def observe_identity_of_numbers():
    first, second = doubled_twice(1.5)
    assert first == second
    return first is second


def observe_collector_timing():
    """The collector counts allocations, and compiled code reuses instances without any."""
    gc.disable()
    for _ in range(2):
        resources = [Resource() for _ in range(100)]
        before = gc.get_count()[0]
        resources.clear()
        churn()
    return gc.get_count()[0] - before


def churn():
    chain = None
    for _ in range(100):
        chain = link(chain)


def link(previous):
    resource = Resource()
    resource.previous = previous
    return resource


def observe_introspection_of_memory():
    """A compiled loop over a list makes no iterator."""
    items = [Resource()]
    for _index, _item in enumerate(items):
        holders = gc.get_referrers(items)
    return type(iter(items)) in map(type, holders)


def names_in_caller():
    return sorted(sys._getframe(1).f_locals)


def count_then_look(count: int):
    total = count * 2
    return names_in_caller(), total + 1


def observe_locals_seen_from_outside():
    return count_then_look(1000)


def observe_exact_type_of_functions():
    assert isinstance(doubled_twice, types.FunctionType)
    return type(doubled_twice) is types.FunctionType


def observe_exact_type_of_generators():
    generator = (x for x in "ab")
    assert isinstance(generator, types.GeneratorType)
    return type(generator) is types.GeneratorType


def catch_and_ask(ask):
    try:
        yield
    except KeyError:
        yield ask()


def observe_depth_of_recursion(depth=0):
    try:
        return next(map(observe_depth_of_recursion, [depth + 1]))
    except RecursionError:
        return depth
