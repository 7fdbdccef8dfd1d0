import hashlib

import numpy as np
import trials
from showing import show

random = np.random.default_rng(1)

for start in 0, 1:
    image = random.integers(256, size=(4, 70), dtype=np.uint8)
    show(trials.steady_blur, image, np.zeros_like(image), start)
    show(trials.steady_blur, image, image, start)
    show(trials.steady_blur, image[:, ::-2], image, start)

for odd in 1.0, np.nan, 1e308:
    for shape, margin in ((3, 3), 2), ((3, 3), 1), ((0, 3), 0), ((2, 0), 0):
        for errstate in "warn", "raise":
            image = random.random((4, 540))
            image[1, 530] = odd
            with np.errstate(over=errstate):
                show(trials.leaving_convolve, image, np.full(shape, 2.0), image, margin)

for odd in 0.0, np.nan, 1e308:
    samples = random.random(40)
    samples[30] = odd
    show(trials.leaving_histogram, samples, 7.0, np.zeros(4, np.uint8))
show(trials.leaving_histogram, random.random(1200), 7.0, np.zeros(4, np.uint8))
for odd in 1e200, 1e308:
    samples[30] = odd
    show(trials.leaving_when_the_result_is_dropped, samples, np.zeros(40))

# About one square in a thousand is not what pow() gives.
values = random.random(40_000) * 9 + 0.01
results = np.empty((len(values), 10))
trials.steady_functions(values, values.astype(np.float32), results)
print([hashlib.sha1(column.tobytes()).hexdigest() for column in results.T])
