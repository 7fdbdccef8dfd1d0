"""A temporary argument belongs to the callee's frame, and dies when that lets go of it."""

import functools
import operator
import sys

shared = None


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("  freed", self.name)

    def __add__(self, other):
        return Noisy("sum")

    def __call__(self, argument):
        print("  called")

    def forget(self, other=None):
        del self
        print("  after del self")


class Derived(Noisy):
    def forget(self, other=None):
        other = self = None  # noqa: F841
        print("  after rebinding both")


def deletes(resource):
    del resource
    print("  after del")


def rebinds(count: int, resource, scale: float = 1.0):
    resource = Noisy("replacement")
    print("  after rebinding", count + 1, scale * 2.0, resource.name)


def keeps(first, second):
    local = Noisy("local")
    print("  returning", first.name, second.name, local.name)


def is_same(first, second):
    return first is second


def mispredicts(resource, count: int):
    for _ in range(2):
        total = count + 1
    return total is None


def empties(resource, holder):
    del resource
    print("  still held")
    holder.clear()
    print("  after clear")


def captures(resource):
    def peek():
        return resource.name

    resource = Noisy("other")
    print("  after rebinding the cell", peek())


def gathers(*rest, **named):
    del rest
    print("  after del rest")
    named.clear()
    print("  after clear")


def raises(resource):
    local = Noisy("local")
    raise KeyError(local.name)


def yields(resource):
    del resource
    yield print("  after del")


def has_default(resource=None):
    has_default.__defaults__ = (None,)
    del resource
    print("  after del")


# fmt: off
def wide(a0, a1=0, a2=0, a3=0, a4=0, a5=0, a6=0, a7=0, a8=0, a9=0, b0=0, b1=0, b2=0, b3=0, b4=0,
         b5=0, b6=0, b7=0, b8=0, b9=0, c0=0, c1=0, c2=0, c3=0, c4=0, c5=0, c6=0, c7=0, c8=0, c9=0,
         d0=0, d1=0, d2=0, d3=0):
    del d2
    local = Noisy("local")
    print("  returning", local.name)
# fmt: on


def deletes_both(first, second):
    global shared
    shared = None
    del first, second
    print("  after del")


def pass_twice():
    global shared
    shared = Noisy("shared")
    deletes_both(shared, shared)


def forget_through(item: Noisy):
    Derived("second").forget(Noisy("argument"))
    [item, Derived("picked")].pop().forget(Noisy("argument"))


def call_everything(module):
    """The caller's file has this run as bytecode, and also passes it interpreted functions."""
    for _ in range(2):
        module.deletes(Noisy("positional"))
        module.deletes(resource=Noisy("named"))
        module.rebinds(1, Noisy("before a default"))
        module.rebinds(2**70, Noisy("beside a big int"), 3)
        module.keeps(Noisy("first"), Noisy("second"))
        module.keeps(second=Noisy("second"), first=Noisy("first"))
        module.is_same(Noisy("first"), Noisy("second"))
        module.mispredicts(Noisy("resource"), Noisy("count"))
        holder = [Noisy("item")]
        module.empties(holder[0], holder)
        module.captures(Noisy("captured"))
        module.gathers(Noisy("rest"), key=Noisy("value"))
        list(module.yields(Noisy("yielding")))
        module.wide(Noisy("a0"), d2=Noisy("d2"), d3=Noisy("d3"))
        module.wide(*[holder] * 34)
        holder = [Noisy("receiver")]
        holder[0].forget(Noisy("argument"))
        getattr(holder[0], "for" + "get")()
        holder.clear()
        module.has_default.__defaults__ = (Noisy("default"),)
        module.has_default()
        for call in (module.raises, module.keeps):
            try:
                call(Noisy("failing"))
            except (KeyError, TypeError) as error:
                print("  caught", type(error).__name__)
        # C code in between holds on to the arguments.
        operator.call(module.deletes, Noisy("through operator.call"))
        functools.partial(module.deletes)(Noisy("through partial"))
        Noisy("callee")(Noisy("argument"))


def call_in_other_ways(module):
    Noisy("receiver").forget(Noisy("argument"))
    getattr(Noisy("bound"), "for" + "get")()
    forget_through(Noisy("item"))
    module.deletes(*[Noisy("from a list")])
    module.keeps(Noisy("first"), **{"second": Noisy("second")})  # noqa: PIE804
    module.deletes(**{"resource": Noisy("from a dict")})  # noqa: PIE804
    max(*[Noisy("first"), Noisy("second")], key=lambda each: each.name)


def call_directly():
    deletes(Noisy("positional"))
    rebinds(1, Noisy("resource"), 2.0)
    keeps(Noisy("first"), Noisy("second"))
    is_same(Noisy("first"), Noisy("second"))
    mispredicts(Noisy("resource"), Noisy("count"))
    mispredicts(Noisy("resource"), 2**63 - 1)
    held = Noisy("held")
    deletes(held)
    keeps(held, Noisy("second"))
    pass_twice()
    try:
        raises(Noisy("failing"))
    except KeyError:
        print("  caught")


def main():
    call_directly()
    call_everything(sys.modules[__name__])
    call_in_other_ways(sys.modules[__name__])
