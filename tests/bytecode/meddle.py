"""A plugin that inserts a harmless call before every operation that can have one before it."""

from py2cpp.plugin import run


def meddle(module):
    for function in module.functions:
        ops = function.ops
        # With a call before this, the generator would keep its bytecode.
        start = next((n + 1 for n, op in enumerate(ops) if op.name == "start_generator"), 0)
        for op in ops[start:]:
            if not op.is_attached:
                code = op.before()
                code.add("call", code.add("get_attr", code.constant("x"), name="isupper"))


run(meddle)
