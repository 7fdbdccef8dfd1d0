"""Generators, coroutines and async generators pass for CPython's own."""

# ruff: noqa: UP028

import asyncio
import contextlib
import dis
import inspect
import sys
import types
from collections import abc


def canary():
    pass


def attempt(action, *arguments):
    try:
        print(action(*arguments))
    except BaseException as error:
        print(repr(error), repr(error.__context__), repr(error.__cause__))


def count(limit: int):
    for i in range(limit):
        yield i
    return "done"


def absorb():
    try:
        yield "first"
    except KeyError:
        yield "absorbed"
    except IndexError:
        return "returned"
    finally:
        print("finally")


def relay(source):
    result = yield from source
    yield result


def interpreted_relay(source):  # py2cpp: skip
    result = yield from source
    yield result


@types.coroutine
def pause(value):
    return (yield value)


async def paused(value):
    return await pause(value), "resumed"


async def awaiting(awaitable):
    return await awaitable


async def interpreted_awaiting(awaitable):  # py2cpp: skip
    return await awaitable


async def ticks(limit: int):
    try:
        for i in range(limit):
            await asyncio.sleep(0)
            if sent := (yield i):
                print("sent", sent)
    finally:
        await asyncio.sleep(0)
        print("closed")


def show_inspection():
    print(inspect.isgeneratorfunction(count), inspect.iscoroutinefunction(paused))
    generator, coroutine = relay(count(2)), paused(1)
    for each in generator, coroutine, ticks(1):
        print(each.__class__, repr(each).split(" at ")[0], dir(each) == dir(each.__class__))
        print([isinstance(each, kind) for kind in (abc.Iterable, abc.Awaitable, abc.AsyncIterator)])
    print(inspect.getgeneratorstate(generator), next(generator), generator.gi_frame.f_lineno)
    print(generator.gi_yieldfrom.__name__, inspect.getgeneratorstate(generator))
    print(
        inspect.getgeneratorlocals(generator.gi_yieldfrom)["limit"],
        list(generator),
        generator.gi_frame,
    )
    attempt(iter, coroutine)
    attempt(next, coroutine)
    coroutine.close()


def show_misuse():
    def reenter():
        attempt(next, running)
        yield "first"
        yield "second"

    def stops():
        yield next(iter(()))

    running = reenter()
    print(list(running))
    attempt(count(1).send, 1)
    attempt(count(1).throw, KeyError)
    attempt(next, stops())
    for arguments in (), (1,), (KeyError("a"),), (GeneratorExit,):
        generator = count(2)
        next(generator)
        attempt(generator.throw, *arguments)
        print(list(generator))


def show_methods_of_the_genuine_type():
    generator = count(5)
    send = generator.send
    print(next(generator), types.GeneratorType.send(generator, None), send(None), list(generator))
    attempt(send, None)


def show_throwing_into_delegations():
    for outer in relay, interpreted_relay:
        for error in KeyError, IndexError, ValueError, StopIteration(1), GeneratorExit:
            for source in absorb(), iter([1, 2]):
                generator = outer(source)
                next(generator)
                attempt(generator.throw, error)
                attempt(generator.close)


def instruction_of(frame):
    offsets = [each.offset for each in dis.get_instructions(frame.f_code)]
    return max(offset for offset in offsets if offset <= frame.f_lasti)


def show_a_delegation_from_inside():
    def inner():
        for _ in range(2):
            yield outer.gi_running, outer.gi_yieldfrom, instruction_of(outer.gi_frame)
        raise KeyError

    outer = relay(inner())
    for _ in range(3):
        attempt(next, outer)


def show_abandoned_generators():
    class Noisy:
        def __init__(self, name):
            self.name = name

        def __del__(self):
            print(self.name)

    def hold(local):
        for _ in [1, Noisy("on the stack")]:
            yield

    for _ in range(2):
        next(hold(Noisy("local")))
        print("after")


def show_the_handled_exception():
    def handle():
        try:
            raise KeyError("inner")
        except KeyError:
            yield sys.exception()
            yield sys.exception()

    generator = handle()
    print(repr(next(generator)), sys.exception(), repr(next(generator)))
    attempt(generator.throw, ValueError)


def show_writing_to_locals():
    def measure(items: list[int]):
        yield items[0]
        yield items[0]

    generator = measure([1])
    next(generator)
    generator.gi_frame.f_locals["items"] = "text"
    print(next(generator))


def show_awaiting():
    for outer in awaiting, interpreted_awaiting, types.coroutine(relay), relay, interpreted_relay:
        inner = paused("out")
        driven = outer(inner)
        attempt(driven.send, None)
        if inspect.iscoroutine(driven):
            print(driven.cr_await is inner)
            attempt(outer(inner).send, None)
        attempt(driven.send, "in")
        inner.close()
        attempt(inner.send, None)
    print(list(paused("wrapped").__await__()))


def show_asyncio():
    @contextlib.asynccontextmanager
    async def guarded():
        try:
            yield
        except asyncio.CancelledError:
            print("cancelled")

    async def sleeper():
        async with guarded():
            await asyncio.sleep(1000)
        return "woke"

    async def main():
        task = asyncio.create_task(sleeper())
        print([tick async for tick in ticks(3)], await anext(ticks(0), "default"))
        task.cancel()
        print(await task, await asyncio.gather(awaiting(asyncio.sleep(0, "slept"))))
        source = ticks(5)
        print(await anext(source), await source.asend("value"))
        await source.aclose()
        unfinished.append(ticks(5))
        print(await anext(unfinished[0]))

    unfinished = []
    asyncio.run(main())


def show_async_generator_misuse():
    source = ticks(2)
    step = source.__anext__()
    attempt(step.send, None)
    attempt(source.__anext__().send, None)
    attempt(step.send, None)
    attempt(step.send, None)
    closing = source.aclose()
    attempt(closing.send, None)
    attempt(closing.send, None)
