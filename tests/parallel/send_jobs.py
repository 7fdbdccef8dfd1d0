"""Sends each kind of compiled callable to a worker, and prints how it ran there.

Usage: send_jobs.py fork|spawn|forkserver|dask
"""

import contextlib
import functools
import multiprocessing
import os
import sys

import jobs


def observe():
    """Only the interpreter keeps a number in the frame: compiled code has it in a register."""
    how = "interpreted" if "total" in sys._getframe(1).f_locals else "compiled"
    return f"{how} in {'the parent' if os.environ['PARENT'] == str(os.getpid()) else 'a worker'}"


@contextlib.contextmanager
def pool(method):
    with multiprocessing.get_context(method).Pool(1) as workers:
        yield lambda function, *arguments: workers.apply(function, arguments)


@contextlib.contextmanager
def cluster():
    from distributed import Client, LocalCluster

    loopback = {"host": "127.0.0.1", "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with (
        LocalCluster(n_workers=1, dashboard_address=None, **loopback) as workers,
        Client(workers) as client,
    ):
        yield lambda function, *arguments: client.submit(function, *arguments).result()


def main(kind):
    os.environ["PARENT"] = str(os.getpid())
    with cluster() if kind == "dask" else pool(kind) as call:
        print("function", *call(jobs.add_up, 5, observe))
        print("partial", *call(functools.partial(jobs.add_up, 4), observe))
        print("instance", *call(jobs.Scale(2), 5, observe))
        print("method", *call(jobs.Scale(3).apply, 5, observe))
        print("returned", *call(jobs.Scale.doubled, jobs.Scale(2))(5, observe))
        try:
            call(jobs.divide, 1, 0)
        except ZeroDivisionError:
            print("raised")
        if kind == "dask":
            print("closure", call(jobs.closure(7), 5, observe)[0])


if __name__ == "__main__":
    main(sys.argv[1])
