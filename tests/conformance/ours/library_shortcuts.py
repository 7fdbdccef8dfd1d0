"""The quicker versions of built-in methods and functions, over many operands each."""

import heapq
import itertools
import random
import zlib

TEXTS = ["", "a", " a", "Ab c ", "a,b,,c", "\t\x1c\x85", "x\r\ny\rz\n", "é ü", "€a", "-12", "1_0"]
TEXTS += ["0123456789abcdef", "0123456789abcdefg", "A b " * 30, "9" * 18, "9" * 19, "-", "٣"]
TEMPLATES = ["%s", "%s!", "<%d|%s>", "%%%s", "%", "{}", "{}!", "{1}-{0}", "{}{0}.", "{{}}{}", "{x}"]
NAN = float("nan")


class Loud(str):
    def __eq__(self, other):
        print("compared")
        return str.__eq__(self, other)

    __hash__ = str.__hash__


def attempt(action, *arguments, **keywords):
    try:
        result = action(*arguments, **keywords)
    except Exception as error:
        return repr(error)
    return ascii(result), any(result is each for each in arguments)


def call(method, first, second):
    try:
        return ascii(method(first, second))
    except Exception as error:
        return repr(error)


def texts():
    for text in [*TEXTS, Loud(" Sub ")]:
        kept = text.strip(), text.lstrip(), text.rstrip(), text.lower(), text.upper(), text[:]
        print(ascii(kept), [each is text for each in kept], text.split(), text.splitlines())
        print(text.encode(), attempt(lambda each: int(each), text), text[1:-1], text[::-1])
        for other in [*TEXTS[:6], ",", "ef", ("x", "A"), None]:
            methods = str.strip, str.split, str.startswith, str.endswith, str.find, str.join
            print([call(method, text, other) for method in methods])
            print(call(lambda a, b: (a.replace(b, "#"), b in a, a + b, a < b), text, other))


def templates():
    for template in TEMPLATES:
        for pair in itertools.product(["a", "", "é", 5, -(2**70), True, 1.5], repeat=2):
            print(call(template.format, *pair), call(lambda a, b: a % b, template, pair))
        print(call(lambda a, b: a % b, template, "one"))


def slices():
    bounds = [None, 0, 1, 3, -1, -4, 9, -9, 2**40]
    for start, stop, step in itertools.product(bounds, bounds, [None, 1, -1, 2]):
        items = [1, 2, 3, 4]
        parts = items[start:stop:step], "wxyz"[start:stop:step], (5, 6)[start:stop:step]
        items[start:stop] = items
        items[start:stop] = items[start:stop][::-1]
        print(parts, b"ab"[start:stop:step], items)


def tables():
    """A set's order depends on where each item was put."""
    rng = random.Random(1)
    keys = [*range(-3, 40), 2**61 - 1, 2**64, 1.0, 2.5, NAN, (1, 2), (1.0, (2, None)), b"k", True]
    seen, table = set(), {}
    for step in range(3000):
        key = rng.choice(keys)
        if step % 3:
            seen.add(key)
            table[key] = table.get(key, 1000) + step
        else:
            seen.discard(key)
            table.pop(key, None)
        if step % 100 == 0:
            ints = [each for each in seen if type(each) is int]
            print(len(seen), sorted(ints), [n in seen for n in range(5)], list(table.items()))
    numbers = set()
    for _ in range(500):
        numbers.add(rng.randrange(200) * 8)
        numbers.discard(rng.randrange(200) * 8)
    print(list(numbers), {Loud("k"): 1}.get("k"), attempt(lambda: table.get([])))


def ordering():
    rng = random.Random(2)
    pools = [
        [-(2**70), -5, 0, 3, 2**31, 2**63, 2**64],
        [-0.0, 0.0, 1.5, -2.0, float("inf")],
        [1, 1.0, True, 2.5, NAN],
        ["", "a", "ab", "abcdefghi", "abcdefghj", "\xff", "\u0100a", "\u0101", "a\0"],
        [(a, b) for a in (-(2**40), 0, 1, 2**40, 2**41) for b in ("x", "xy", "€")],
        [(1, -5), (1, 2**40), (1, 2**41), (0, 7), (1,), ()],
        [1, "a"],
    ]
    for pool, size in itertools.product(pools, (0, 1, 5, 30, 90)):
        items = rng.choices(pool, k=size)
        numbered = list(enumerate(items))
        print(attempt(lambda each: sorted(each), items), attempt(lambda each: sum(each), items))
        print(attempt(lambda each: sorted(each, key=lambda x: x[1], reverse=True), numbered))
        print(attempt(lambda each: (min(each), max(each), each[:].sort()), items))
        print(attempt(through_a_heap, items))


def sorting_long_runs():
    """A list that is mostly in order is left to the interpreter's sort."""
    rising = [number // 3 for number in range(3000)]
    for items in (rising, rising[::-1], rising + rising, [*rising, -1], [*rising, 0.5]):
        numbered = list(enumerate(items))
        print(hash(tuple(sorted(items))), hash(tuple(sorted(numbered, key=lambda x: -x[1]))))


def through_a_heap(items):
    heap = []
    for item in items:
        heapq.heappush(heap, item)
    return heap[:], [heapq.heappop(heap) for _ in items]


def large_ints():
    rng = random.Random(3)
    sizes = (0, 29, 30, 60, 61, 90, 300, 330, 2400)
    numbers = [each for n in sizes for each in (2**n, 2**n - 1, rng.getrandbits(n + 18))]
    for a, b in itertools.product(numbers + [-each for each in numbers], repeat=2):
        results = a + b, a - b, a * b, a // (b or 1), (7 * b + a % 3 - 1) // (b or 1), a < b
        print(zlib.crc32(repr(results).encode()), (a + 5 - a) is 5 + 0 * a)


def main():
    for part in texts, templates, slices, tables, ordering, sorting_long_runs, large_ints:
        part()
