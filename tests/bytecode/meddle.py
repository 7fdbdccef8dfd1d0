"""A plugin that inserts a harmless call before every operation that can have one before it."""

from py2cpp.plugin import run

# These stay with the operation before them.
ATTACHED = {"check", "check_bound", "sent", "raised_at", "caught", "format", "clear_local"}
ATTACHED |= {"make_cell", "store_local", "branch", "keep_alive", "jump", "unwind"}


def meddle(module):
    for function in module.functions:
        for op in function.ops:
            if op.name not in ATTACHED and not any(x.name == "start_generator" for x in op.block.ops):
                code = op.before()
                code.add("call", code.add("get_attr", code.constant("x"), name="isupper"))


run(meddle)
