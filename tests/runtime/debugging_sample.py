"""People can still debug."""

# ruff: noqa: B028, RET504

import cProfile
import io
import logging
import os
import pdb
import pstats
import sys
import traceback
import warnings


def canary():
    pass


def divide(a: int, b: int) -> int:
    quotient = a // b
    return quotient


def average(values: list[int]) -> int:
    total = 0
    for value in values:
        total += value
    return divide(total, len(values))


def averages(lists):
    for values in lists:
        yield average(values)


def print_frames(frames):
    for frame in frames:
        if frame.filename == __file__:
            print(frame.name, frame.lineno, frame.colno, frame.end_colno, frame.line)


def translate():
    try:
        list(averages([[1], []]))
    except ZeroDivisionError as error:
        raise KeyError("translated") from error
    finally:
        canary()


def show_tracebacks():
    try:
        translate()
    except KeyError as error:
        for link in error, error.__cause__:
            print_frames(traceback.extract_tb(link.__traceback__))


def fail_holding(value):
    held = [value]
    canary()
    raise ValueError(held)


def show_frames_after_the_call():
    try:
        fail_holding("kept")
    except ValueError as error:
        frame = error.__traceback__.tb_next.tb_frame
    print(frame.f_code.co_name, frame.f_lineno, frame.f_back.f_code.co_name, dict(frame.f_locals))
    frame.clear()
    print(dict(frame.f_locals))


def show_the_stack():
    (lambda: print_frames(traceback.extract_stack()))()


def complain():
    warnings.warn("here")
    warnings.warn("caller", stacklevel=2)
    logging.warning("here")
    logging.warning("caller", stacklevel=2)


def show_warnings_and_logs():
    logging.basicConfig(stream=sys.stdout, format="%(filename)s %(funcName)s %(lineno)d")
    with warnings.catch_warnings(record=True) as caught:
        complain()
    print([(os.path.basename(each.filename), each.lineno) for each in caught])


def show_tracing():  # py2cpp: skip
    def trace(frame, event, argument):
        print(frame.f_code.co_name, frame.f_lineno, event)
        return trace

    started = averages([[1], [2, 4]])
    next(started)
    for install in sys.settrace, sys.setprofile:
        install(trace)
        average([1, 2])
        next(started, None)
        install(None)


def start_tracing_then_call(trace):
    sys.settrace(trace)
    result = divide(6, 3)
    sys.settrace(None)
    return result


def show_tracing_that_starts_in_compiled_code():
    print(start_tracing_then_call(lambda frame, event, _: print(frame.f_code.co_name, event)))


def show_monitoring():  # py2cpp: skip
    print(divide(1, 1))
    if monitoring := getattr(sys, "monitoring", None):
        monitoring.use_tool_id(3, "test")
        monitoring.register_callback(3, monitoring.events.LINE, lambda _, line: print(line))
        monitoring.set_local_events(3, divide.__code__, monitoring.events.LINE)
        average([1])


def show_profiling():
    profile = cProfile.Profile()
    profile.runcall(average, [1, 2, 3])
    stats = pstats.Stats(profile).stats
    print(sorted((key[1:], value[0]) for key, value in stats.items() if key[0] == __file__))


def show_pdb():
    out = io.StringIO()
    commands = io.StringIO("break divide\ncontinue\np a, b\n!a = 100\ncontinue\n")
    debugger = pdb.Pdb(stdin=commands, stdout=out, readrc=False, nosigint=True)
    print(debugger.runcall(average, [2, 4]), out.getvalue().replace(__file__, "FILE"))
