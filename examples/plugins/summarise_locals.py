"""Lists each function's locals, or only those of the type that is the argument.

py2cpp nbody.py -o out --plugin 'python3 summarise_locals.py float'

The argument is a whole type, such as `list[int]`, a kind, such as `list`, or the name of a class.
"""

import sys

from py2cpp.plugin import Module, Type, run


def is_wanted(type: Type | None) -> bool:
    if len(sys.argv) < 2:
        return True
    return type is not None and sys.argv[1] in (str(type), type.kind, type.name)


def summarise(module: Module) -> None:
    for function in module.functions:
        wanted = [local for local in function.locals if is_wanted(local.type)]
        if wanted:
            listing = ", ".join(f"{local.name}: {local.type or 'object'}" for local in wanted)
            module.note(function.line, f"{function.name} has {listing}")


# After `predict`, locals with no annotation have types too. With --emit=pyc, no passes run.
run(summarise, "predict", otherwise="frontend")
