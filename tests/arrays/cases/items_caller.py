import pickle

import items
import numpy as np
from showing import show

line = np.linspace(0.1, 3.3, 12)
holed = line.copy()
holed[[3, 7]] = np.inf, np.nan
for a in (
    line,
    line[:0],
    line[::-2],
    holed,
    np.broadcast_to(1.5, 9),
    pickle.loads(pickle.dumps(line)),
):
    show(items.steady_sum_from_float, a)
    show(items.steady_sum_from_int, a.astype(np.float32))
    show(items.steady_helper, a.copy())
for a in line, line[:0], -line:
    show(items.steady_extremes, a)
    show(items.steady_mean_of_ints, (a * 9).astype(np.int32))

for size in 5, 40, 1300:
    whole = np.linspace(0, 1e-300, size + 1)
    for source, target in (
        (whole[1:], whole[:-1]),
        (whole[::-1], whole),
        (whole[:-1] + 1, whole[:-1]),
    ):
        show(items.steady_shift, source, target)
    whole = np.linspace(0, 1, size)
    whole[-4] = np.nan
    show(items.steady_shift, whole, np.zeros(size))
    show(items.steady_shift, whole[:900], whole[:900])

data = np.arange(90, 240, 7, dtype=np.uint8)
show(items.steady_count, data, data.view(np.bool_).copy())
show(items.steady_wrapping_hash, data)
cube = np.arange(24).reshape(2, 3, 4)
show(items.steady_cube, cube)
show(items.steady_cube, cube.T)
show(items.steady_rows, line.reshape(3, 4))
show(items.steady_rows, np.empty((2, 0)))
show(items.steady_bare, line, np.arange(-6, 6))
show(items.steady_swapping, line**2, line.copy(), 3)
show(items.steady_with_list, np.arange(6), [5, 4, 3, 2, 1])
grid = items.Grid(3)
grid.steady_scale(0.1)
show(list, [grid.cells, grid.total])
