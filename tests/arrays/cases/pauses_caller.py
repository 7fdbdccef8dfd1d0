import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pauses
from showing import show


def once_started(array, change):
    """Makes the change in a signal handler, when the loop is seen to be running."""

    def handle(*_):
        if array[1]:
            change()
        else:
            signal.setitimer(signal.ITIMER_REAL, 0.01)

    signal.signal(signal.SIGALRM, handle)
    signal.setitimer(signal.ITIMER_REAL, 0.01)


def move(flag):
    flag.resize(1_000_000, refcheck=False)
    flag.resize(3, refcheck=False)
    flag.fill(1)


def interrupt():
    raise KeyboardInterrupt


def run_all():
    flag = np.zeros(2, np.int64)
    once_started(flag, lambda: flag.fill(7))
    print(repr(pauses.steady_spin(flag)))
    flag = np.zeros(2, np.int64)
    once_started(flag, lambda: move(flag))
    show(pauses.leaving_when_moved, flag)
    pauses.SHARED = np.zeros(2, np.int64)
    once_started(pauses.SHARED, lambda: setattr(pauses, "SHARED", np.full(2, 5)))
    show(pauses.leaving_when_rebound)
    floats, sqrt = np.zeros(2), np.sqrt
    once_started(floats, lambda: setattr(np, "sqrt", np.exp))
    show(pauses.leaving_when_patched, floats)
    np.sqrt = sqrt
    floats = np.zeros(20)
    once_started(floats, interrupt)
    show(pauses.steady_until_interrupted, floats)
    show(pauses.leaving_without_the_gil, np.full(10, 10_000, np.int32), 22_000)


run_all()
# The GIL is let go only if there is another thread.
done = threading.Event()
bystander = threading.Thread(target=done.wait)
bystander.start()
try:
    run_all()
finally:
    done.set()

with ThreadPoolExecutor(3) as pool:
    arrays = [np.full(100, size, np.int32) for size in range(4)]
    print(list(pool.map(pauses.leaving_without_the_gil, arrays, [2000] * 4)))
