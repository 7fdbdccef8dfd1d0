"""Makes a module count the calls of its functions, in a dict that is its global `__call_counts__`.

py2cpp nbody.py -o out --plugin 'python3 count_calls.py'

A generator or a coroutine counts once, when its body starts to run.
"""

from py2cpp.plugin import Function, Module, run

COUNTS = "__call_counts__"


def is_written_out(function: Function) -> bool:
    """Not a body, nor one that Python makes for a comprehension or for annotations."""
    name = function.name.rpartition(".")[2].partition("#")[0]
    is_named = name == "<lambda>" or (name.isidentifier() and name != "__annotate__")
    return is_named and function.kind not in ("module", "class")


def count_calls(module: Module) -> None:
    functions = [each for each in module.functions if is_written_out(each)]
    code = module.functions[0].at_start()
    items = [code.constant(part) for each in functions for part in (each.name, 0)]
    code.add("store_global", code.add("build_dict", *items), name=COUNTS)

    for function in functions:
        code = function.at_start()
        counts, key = code.add("load_global", name=COUNTS), code.constant(function.name)
        count = code.add("binary", code.add("get_item", counts, key), code.constant(1), text="add")
        code.add("set_item", count, counts, key)


run(count_calls)
