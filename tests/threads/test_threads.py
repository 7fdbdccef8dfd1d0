"""Long loops let other threads run, unless one of those could pull their objects away."""

from pathlib import Path

import pytest

from support import TYPES, Compiler

HERE = Path(__file__).parent
PRELUDE = """
import gc, signal, sys, threading, long_loops
from concurrent.futures import ThreadPoolExecutor
ROUNDS = 400_000
LOOPS = {name: each for name, each in vars(long_loops).items() if name[:5] in ("free_", "held_")}

def is_joined(loop, visitor, tries):
    '''With no switching, the visitor runs only if the loop lets go of its own accord.'''
    sys.setswitchinterval(1000)
    gate, visits = threading.Lock(), []
    gate.acquire()
    thread = threading.Thread(target=lambda: visits.append(gate.acquire() and visitor()))
    thread.start()
    gate.release()
    results = [loop(ROUNDS) for _ in range(tries) if not visits]
    has_visited = bool(visits)
    thread.join()
    assert results == results[:1] * len(results)
    return has_visited, results[0]
"""


@pytest.fixture(scope="session")
def folders():
    return {}


@pytest.fixture
def run(python, folders, tmp_path_factory):
    if python not in folders:
        folders[python] = tmp_path_factory.mktemp("long_loops")
        Compiler(python).compile(HERE / "long_loops.py", folders[python])

    def lines(program, *, compiled=True):
        path = [folders[python] if compiled else HERE, TYPES]
        return python.run("-c", PRELUDE + program, path=path, timeout=300).stdout.splitlines()

    return lines


def test_which_loops_let_go(run):
    program = """
for name, loop in LOOPS.items():
    print(name, is_joined(loop, int, 3000 if name.startswith("free_") else 20)[0])
"""
    verdicts = dict(line.split() for line in run(program))
    assert len(verdicts) > 10
    assert verdicts == {name: str(name.startswith("free_")) for name in verdicts}


def test_results_of_many_threads_and_signals(run):
    program = """
sys.setswitchinterval(1e-5)
signal.signal(signal.SIGALRM, lambda *_: gc.collect(0))
signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
with ThreadPoolExecutor(4) as pool:
    futures = [pool.submit(loop, ROUNDS) for loop in [*LOOPS.values()] * 2]
    results = [loop(ROUNDS) for loop in LOOPS.values()] + [each.result() for each in futures]
signal.setitimer(signal.ITIMER_REAL, 0)
print(*results, sep="\\n")
"""
    assert run(program) == run(program, compiled=False)


def test_a_list_in_use_is_safe_from_a_thread_that_finds_it(run):
    program = """
main, found = threading.get_ident(), []
def pry():
    found.append(sys._current_frames()[main].f_locals["heights"])
    print(type(found[0]).__name__)
    for each in gc.get_objects():
        if type(each) is list:
            each[:]
    long_loops.free_lists(ROUNDS)
assert is_joined(long_loops.free_lists, pry, 3000) == (True, long_loops.free_lists(ROUNDS))
print(found[0][:5] == long_loops.free_lists(ROUNDS)[:5])
"""
    assert run(program) == ["list_in_use", "True"]


def test_what_another_thread_changed_is_seen_afterwards(run):
    program = """
from array import array
data, out, tally = bytes(ROUNDS), array("q", [0, 7]), long_loops.Tally()
def last_result(loop, argument, visitor):
    results = []
    assert is_joined(lambda _: results.append(loop(data, argument)), visitor, 3000)[0]
    return results[-1]
print(last_result(long_loops.store_after, out, lambda: out.extend(range(10**6))), out[1])
def add():
    tally.count += 10**6
    tally.other = None
before, after = last_result(long_loops.count_after, tally, add)
print(after - before)
stop = lambda: setattr(tally, "running", False)
print(is_joined(lambda n: long_loops.count_until_stopped(memoryview(bytearray(n)), tally), stop, 1))
"""
    assert run(program) == ["1000002 0", "1000001", "(True, None)"]


def test_a_loop_that_has_let_go_is_on_its_stack(run):
    program = """
main = threading.get_ident()
is_joined(long_loops.free_numbers, lambda: print(sys._current_frames()[main].f_code.co_name), 3000)
"""
    assert run(program) == ["free_numbers"]


def test_an_interrupt_ends_a_loop_that_has_let_go(run):
    program = """
threading.Thread(target=threading.Event().wait, daemon=True).start()
signal.signal(signal.SIGALRM, signal.default_int_handler)
for loop in long_loops.free_wrapped, long_loops.free_own_buffers, long_loops.free_until_it_fails:
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        loop(2**60)
    except KeyboardInterrupt:
        print("interrupted")
"""
    assert run(program) == ["interrupted"] * 3
