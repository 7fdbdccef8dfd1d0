"""Nothing takes the process down."""

# ruff: noqa: B023, SIM105

import _thread
import ctypes
import gc
import signal
import sys
import threading
import traceback
import weakref

stopped = False


def canary():
    pass


def depth(n: int) -> int:
    return 0 if n == 0 else depth(n - 1) + 1


def deepest(n: int) -> int:
    try:
        return deepest(n + 1)
    except RecursionError:
        return n


def there(n: int) -> int:
    return 0 if n == 0 else back(n - 1) + 1


def back(n):  # py2cpp: skip
    return there(n)


def recurse():
    print(depth(50_000), there(50_000))
    try:
        depth(-1)
    except RecursionError as error:
        print(type(error).__name__)


def show_the_recursion_limit():
    print(deepest(0))


def show_deep_recursion():
    sys.setrecursionlimit(300_000)
    recurse()


def show_deep_recursion_in_threads():
    sys.setrecursionlimit(300_000)
    threading.stack_size(4 << 20)
    print(depth(10))
    thread = threading.Thread(target=recurse)
    thread.start()
    thread.join()


def spin() -> int:
    count = 0
    while not stopped:
        count = (count + 1) & 1023
    return count & 0


def branch(n: int) -> int:
    return 1 if n == 0 else branch(n - 1) ^ branch(n - 1)


def show_interrupts():
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    for work in spin, lambda: branch(200):
        try:
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            work()
        except KeyboardInterrupt as error:
            print(traceback.extract_tb(error.__traceback__)[-1].name)


def count_for_ever(_unused):
    count = 0
    while count >= 0:
        count += 1


def show_the_arguments_of_an_interrupted_loop():
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        count_for_ever(["argument"])
    except KeyboardInterrupt as error:
        print(error.__traceback__.tb_next.tb_frame.f_locals["_unused"])


def show_an_interrupt_straight_after_a_call():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        _thread.interrupt_main()
    except KeyboardInterrupt:
        print("caught")


def stop():
    global stopped
    stopped = True


def show_other_threads_running():
    threading.Timer(0.05, stop).start()
    print(spin())


def show_asynchronous_exceptions():
    def work():
        try:
            started.set()
            spin()
        except KeyError:
            print("stopped")

    started = threading.Event()
    thread = threading.Thread(target=work)
    thread.start()
    started.wait()
    ctypes.pythonapi.PyThreadState_SetAsyncExc(
        ctypes.c_ulong(thread.ident), ctypes.py_object(KeyError)
    )
    thread.join()


def spin_holding():
    held = [Thing()]
    while held:
        held.reverse()


def show_a_daemon_thread_at_exit():
    threading.Thread(target=spin_holding, daemon=True).start()
    print(depth(10))


class Thing:
    pass


def cycles():
    thing = Thing()
    thing.closure = lambda: thing

    def generate(held):
        yield held

    thing.generator = generate(thing)
    next(thing.generator)
    try:
        raise ValueError(thing)
    except ValueError as error:
        thing.error = error
    return weakref.ref(thing)


def show_cycles_being_collected():
    reference = cycles()
    gc.collect()
    print(reference())


def fragile(n: int, token, *rest, **more) -> int:
    held = [token]
    for item in held:
        n = n * n + len([item])
    return 1 // (n - 1)


def fragile_generator(n: int, token):
    for item in [token, token]:
        n *= n
        yield item, 1 // n


def exercise(token):
    for n in 0, 3, 2**40, 2**70, "text":
        for work in (
            lambda: fragile(n, token, token, k=token),
            lambda: [*fragile_generator(n, token)],
        ):
            try:
                work()
            except (ZeroDivisionError, TypeError):
                pass
    next(fragile_generator(1, token))


def show_that_nothing_leaks():
    token = Thing()
    # Other pools fill once the generator has gone back to its bytecode, between the two rounds.
    for _round in range(2):
        for _ in range(100):  # Fills caches and pools.
            exercise(token)
        gc.collect()
        references, blocks = sys.getrefcount(token), sys.getallocatedblocks()
        for _ in range(120):
            exercise(token)
        gc.collect()
        print(sys.getrefcount(token) - references, sys.getallocatedblocks() - blocks < 60)
