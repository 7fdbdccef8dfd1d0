"""growth.py MODULE REPEATS: prints by how much the process grows over REPEATS calls of main().

Caches fill and tables resize now and then, but a leak shows every time, so each figure is the least
of several rounds.
"""

import contextlib
import ctypes
import gc
import importlib
import itertools
import json
import os
import sys

ROUNDS = 4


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
        "objects": len(gc.get_objects()),
        "blocks": sys.getallocatedblocks(),
        "heap bytes": heap.used + heap.mapped,
        "references to singletons": sum(map(sys.getrefcount, (None, True, False))),
    }


def measure_after(main, repeats):
    with open(os.devnull, "w") as sink, contextlib.redirect_stdout(sink):
        for _ in range(repeats):
            main()
    return json.dumps(measure())  # As text, so that the record itself is a single block.


if __name__ == "__main__":
    module = importlib.import_module(sys.argv[1])
    records = [measure_after(module.main, int(sys.argv[2])) for _ in range(1 + ROUNDS)]
    rounds = list(itertools.pairwise(map(json.loads, records)))
    print(json.dumps({key: min(b[key] - a[key] for a, b in rounds) for key in rounds[0][0]}))
