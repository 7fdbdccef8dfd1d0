"""Warns of an object that is made in each round of an inner loop: one that is inside another.

py2cpp nbody.py -o out --plugin 'python3 lint_allocations.py'
"""

from py2cpp.plugin import Module, Op, run

MAKERS = {
    "build_list": "a list",
    "build_tuple": "a tuple",
    "build_set": "a set",
    "build_dict": "a dict",
    "build_keyed_dict": "a dict",
    "build_string": "a string",
    "make_function": "a function",
}
CONTAINERS = {"bytearray", "dict", "frozenset", "list", "set", "tuple"}


def made_by(op: Op, classes: set[str]) -> str | None:
    if op.name in ("call", "call_keywords"):
        callee = op.operands[0]
        if callee.name in ("load_global", "load_name") and callee.constant in classes:
            return f"an instance of {callee.constant}"
    return MAKERS.get(op.name)


def lint(module: Module) -> None:
    classes = CONTAINERS | {each.name for each in module.classes}
    for function in module.functions:
        inner = [block for loop in function.loops if loop.depth == 2 for block in loop.blocks]
        found = {(op.line, made_by(op, classes)) for block in inner for op in block.ops}
        for line, what in sorted((line, what) for line, what in found if what):
            module.warning(line, f"{what} is allocated in an inner loop of {function.name}")


run(lint)
