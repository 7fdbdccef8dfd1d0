import guards
import numpy as np
from showing import show


class Doubling(np.ndarray):
    def __getitem__(self, index):
        return super().__getitem__(index) * 2


def line(size=8):
    return np.linspace(1, 2, size)


def with_item(array, value, place=-3):
    array[place] = value
    return array


def read_only(array):
    array.flags.writeable = False
    return array


def odd_arrays(shape):
    plain = line().reshape(shape)
    unaligned = np.frombuffer(bytearray(b"\0" + plain.tobytes()), offset=1).reshape(shape)
    others = [plain.astype(dtype) for dtype in ("f4", "i8", ">f8", object, complex)]
    warning = np.broadcast_arrays(np.ones(1), plain)[0]
    return [
        *others,
        unaligned,
        plain.view(Doubling),
        plain.tolist(),
        read_only(plain.copy()),
        plain[None],
        plain[:0],
        np.array(1.0),
        line(),
        warning,
    ]


for odd in odd_arrays(8):
    show(guards.leaving_for_another_array, [line(), odd, line()])
for odd in odd_arrays((2, 4)):
    show(guards.leaving_for_other_rows, [line().reshape(4, 2), odd], 1)
for place in 8, -9, 2**62, -(2**63):
    show(guards.leaving_at_an_index, line(), with_item(np.arange(-4, 4), place))
show(guards.leaving_at_a_store, np.zeros((2, 3), np.float32), 5)

for errstate in {}, {"all": "raise"}, {"all": "ignore"}, {"under": "warn"}:
    with np.errstate(**errstate):
        for size in 4, 600:
            for a, b in (1e200, 1), (1, 0), (0, 0), (1, -1), (1e-200, 1), (1e200, 1e200):
                operands = with_item(line(size), a), with_item(line(size), b)
                show(guards.leaving_on_floats, *operands, line(size))
                show(guards.leaving_in_a_sum, *operands)
        for a, b, n in (100, 1, 0), (1, 0, 0), (-64, -1, 0), (1, 1, 120):
            ones = np.ones(12, np.int8)
            show(guards.leaving_on_ints, with_item(ones.copy(), a), with_item(ones, b), n)
        for value in 200, 256, -1, 1e39, np.nan, 1e-60:
            targets = np.zeros(8, np.uint8), np.zeros(8, np.float32)
            show(guards.leaving_on_a_cast, with_item(line(), value), *targets)
show(guards.leaving_on_a_comparison, np.float32([0.1, 0.2, 0.3]), [0.1, 1e300, 0.4])
show(guards.leaving_as_python_would, line(), np.array([2, 0, 1]))
show(guards.leaving_for_another_dtype, with_item(line(), -1), line().astype(np.float32))
show(guards.leaving_for_another_scalar, [np.float64(1), 2, 0.5, np.float32(0.1), np.float64(3)])

sqrt, float32 = np.sqrt, np.float32
MEDDLINGS = (
    lambda a: a.resize(100_000, refcheck=False) or a.resize(7, refcheck=False),
    lambda a: a.resize(4, refcheck=False),
    lambda a: a.resize((4, 2), refcheck=False),
    lambda a: a.__setstate__(np.arange(8, dtype="i2").__reduce__()[2]),
    read_only,
    lambda a: setattr(np, "sqrt", np.exp),
    lambda a: setattr(np, "float32", np.int8),
    lambda a: a.fill(1e-300) or np.seterr(under="raise"),
)


def meddling(change, array):
    def meddle(round_number):
        if round_number == 3:
            change(array)
        return 0

    return type("Meddle", (), {"__call__": lambda _, i: meddle(i), "__repr__": lambda _: ""})()


for change in MEDDLINGS:
    for function, shape in (
        (guards.leaving_after_a_call, 8),
        (guards.leaving_a_loop_over_items, 8),
        (guards.leaving_with_a_row_in_hand, (2, 4)),
    ):
        array = line().reshape(shape).copy()
        with np.errstate():
            show(function, array, meddling(change, array))
        np.sqrt, np.float32 = sqrt, float32

holed = with_item(line(), np.nan)
show(guards.leaving_to_keep_a_nan, holed)
show(guards.leaving_to_keep_an_item, holed)
show(guards.leaving_to_keep_an_argument, list(holed))
show(guards.leaving_in_a_handler, line())
show(lambda a: list(guards.leaving_in_a_generator(a)), np.full(5, 10_000, np.int16))
show(guards.whole_arrays, line(), line())
