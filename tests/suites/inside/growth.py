"""growth.py MODULE REPEATS: prints by how much the process grows over REPEATS calls of main().

Caches and free lists fill, and tables resize now and then, but a leak shows every time. So each
figure is the least over rounds, which go on until nothing grows.
"""

import contextlib
import ctypes
import gc
import importlib
import json
import os
import sys

MOST_ROUNDS = 40
failed_calls = 0


class MallocInfo(ctypes.Structure):
    """glibc's struct mallinfo2."""

    _fields_ = (
        ("before", ctypes.c_size_t * 4),
        ("mapped", ctypes.c_size_t),
        ("between", ctypes.c_size_t * 2),
        ("used", ctypes.c_size_t),
        ("after", ctypes.c_size_t * 2),
    )


mallinfo = ctypes.CDLL(None).mallinfo2
mallinfo.restype = MallocInfo
clear_caches = getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache


def measure():
    clear_caches()
    while gc.collect():
        pass
    heap = mallinfo()
    return {
        "failed calls": failed_calls,
        "objects": len(gc.get_objects()),
        "blocks": sys.getallocatedblocks(),
        "heap bytes": heap.used + heap.mapped,
        "references to singletons": sum(map(sys.getrefcount, (None, True, False))),
    }


def measure_after(main, repeats):
    global failed_calls
    with open(os.devnull, "w") as sink, contextlib.redirect_stdout(sink):
        for _ in range(repeats):
            try:
                main()
            except Exception:  # A case that patches itself for good fails when interpreted too.
                failed_calls += 1
    return measure()


def least_growth(main, repeats):
    before = measure_after(main, repeats)
    least = dict.fromkeys(before, sys.maxsize)
    for _ in range(MOST_ROUNDS):
        after = measure_after(main, repeats)
        least = {key: min(least[key], after[key] - before[key]) for key in least}
        if max(least.values()) <= 0:
            break
        before = after
    return least


if __name__ == "__main__":
    module = importlib.import_module(sys.argv[1])
    print(json.dumps(least_growth(module.main, int(sys.argv[2]))))
