"""Uses every construct that a function can hold. The decoder's tests only compile it."""

# ruff: noqa: B023, C400, C416, C420, RET503, RUF021, UP008

total = 0


def operators(a, b):
    a += -b * +a - ~b
    return a @ b, a < b <= 3, a is not b, a not in b, not a, a and b or None, a if b else True


def accesses(a, b):
    global total
    a.x = a[b] = total = a[1:b], a[b::2], a[:2]
    a[b:] += a[1:2, b:]
    a[::b] = a[b:] = a.y
    first, (second, *rest, last) = a
    del a.x, a[b], a[b:], first, total
    return second, rest, last


def displays(a, b):
    return [a, *b], (*a, b), {a, *b}, {"x": a, "y": b}, {a: b, **b}, f"{a}{a!r:>{b}}{b:3}{b!s}"


def calls(f, a, b):
    f(a, key=b)
    a.method(b).method(a, key=b)
    f(*a)
    f(a, *b, key=a, **b)
    return len(a if b else f)


def comprehensions(a, b):
    x = [lambda: i + b for i in a if i for j in i], {i for i in a}, {i: b for i in a}
    return x, any(i for i in a), all(i for i in a), tuple(i for i in a), list(i for i in a)


def loops(a, b):
    for x in a:
        for y in x:
            if y is None:
                break
            if y:
                continue
            if y is not None:
                return x
        else:
            b = x
    while b:
        b -= 1
    while b is None:
        b = a()
    while b is not None:
        b = a()
    while not b:
        b = a()


def closures(a):
    def inner(b: int = 1, *, c=2) -> int:
        nonlocal a
        a = b
        del a
        return c

    class Inner:
        value = a

    return inner, Inner


def imports():
    import os.path as path
    from os import sep

    return path, sep


def exceptions(a):
    assert a, "message"
    try:
        with a as b, a:
            if b:
                return b
    except ValueError as error:
        raise KeyError from error
    except (KeyError, OSError):
        raise
    finally:
        a.close()


def groups(a):
    try:
        a()
    except* ValueError as group:
        a(group)
    except* KeyError:
        raise


def patterns(a):
    match a:
        case [1, *rest]:
            return rest
        case {"key": value, **rest}:
            return value, rest
        case int(x) | complex(real=x) if x:
            return x


def generators(a):
    try:
        sent = yield a
        return (yield from sent)
    finally:
        a.close()


async def coroutines(a):
    async with a as b:
        async for x in b:
            yield await x
    yield [x async for x in a], (x async for x in a)


class Derived(dict):
    def method(self, a):
        super().update(a)
        return super(Derived, self).get, super().pop(a, key=a)
