from array import array

import buffers
from showing import show


class Doubling(array):
    def __getitem__(self, index):
        return super().__getitem__(index) * 2


for code in "bBhHiIlLqQ":
    show(buffers.steady_prefix_sums, array(code, range(100, 110)))
for code in "fd":
    show(buffers.steady_scale, array(code, [1.5, 2.5, 3.5]))
data = bytearray(range(17))
whole = memoryview(data)
for source, target in (
    (whole[:-1], whole[1:]),
    (whole[::-2], whole[:8]),
    (bytes(data), data),
    (whole[1:].cast("i"), whole[:-1].cast("I")),
):
    buffers.steady_copy(source, target)
    print(data)

released = memoryview(b"abcd")
released.release()
odd_ones = [
    b"ab",
    [1, 2],
    Doubling("i", [1, 2]),
    array("d", [1, 2]),
    array("Q", [1, 2**63]),
    array("B", [255, 1]),
    array("i", [1]),
    released,
    *(memoryview(bytearray(4)).cast(*each) for each in (["c"], ["?"], ["B", (2, 2)])),
]
for odd in odd_ones:
    show(buffers.leaving_ints, [array("h", [1, 2]), odd], 1, 1)
for odd in (
    array("f", [0, 1e30]),
    array("f", [0, float("nan")]),
    array("i", [1, 2]),
    memoryview(array("d", [1, 2])).toreadonly(),
):
    show(buffers.leaving_floats, [array("d", [1, 2]), odd], 1e20)


class Shrink:
    def __call__(self):
        shrinking.extend(range(100_000))
        del shrinking[3:]

    def __repr__(self):
        return "shrink"


shrinking = array("i", range(8))
show(buffers.leaving_after_a_call, shrinking, Shrink())

show(buffers.steady_total, array("b", [1, -2, 3]), array("f", [0.5, 4]))
show(buffers.steady_total, memoryview(b"abcde")[::-2], array("d"))
show(buffers.steady_bare, array("d", [1.5]), array("H", [7]))
grid, turned = memoryview(bytearray(range(6))).cast("B", (2, 3)), bytearray(24)
print(buffers.steady_transpose(grid, memoryview(turned).cast("h", (3, 2, 2))), turned)
for cells in grid, whole, array("i", [1]), memoryview(turned).cast("B", (2, 3, 4)):
    for row in -2, 2:
        show(buffers.leaving_cell, cells, row, 2)
for odd in *odd_ones, memoryview(b"abcd").cast("B", (1, 1, 1, 4)):
    show(buffers.leaving_each, odd, int)
show(buffers.leaving_each_float, array("d", [1, float("nan"), 2]))
for last in b"abc":
    view = memoryview(b"abc")
    try:
        print(
            buffers.leaving_each(view, lambda x, view=view, last=last: x == last and view.release())
        )
    except ValueError as error:
        print(error)
changing = array("i", [1, 2, 3])
print(
    buffers.leaving_each(
        changing, lambda x: changing.extend([9] * 999) if x == 1 else changing.pop()
    )[:5]
)
