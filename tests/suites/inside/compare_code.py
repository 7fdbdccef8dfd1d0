"""compare_code.py SOURCES OUTPUT: checks each .pyc against CPython's own code for its source."""

import dis
import marshal
import sys
import warnings
from pathlib import Path
from types import CodeType

ATTRIBUTES = ["name", "qualname", "flags", "firstlineno", "varnames", "cellvars", "freevars"]
ATTRIBUTES += ["argcount", "posonlyargcount", "kwonlyargcount"]
# These have one form in every version, and the back end neither adds nor drops any.
LANDMARKS = {"STORE_ATTR", "STORE_NAME", "STORE_GLOBAL", "IMPORT_NAME", "CHECK_EXC_MATCH"}


def key_of(value):
    if isinstance(value, tuple | frozenset):
        return type(value)(map(key_of, value))
    return marshal.dumps(value, 2)


def facts(code):
    """What the code object, and each that it can make, says of itself."""
    found = {("code", *(getattr(code, f"co_{name}") for name in ATTRIBUTES))}
    for step in dis.get_instructions(code):
        if step.opname in LANDMARKS:
            found.add((code.co_qualname, step.opname, step.argval, tuple(step.positions)))
        elif isinstance(step.argval, CodeType):
            found |= facts(step.argval)
    return found


def constants(code):
    found = set()
    for value in code.co_consts:
        found |= constants(value) if isinstance(value, CodeType) else {key_of(value)}
    return found


def loaded_constants(code):
    found = set()
    for step in dis.get_instructions(code):
        if isinstance(step.argval, CodeType):
            found |= loaded_constants(step.argval)
        elif step.opname == "LOAD_CONST":
            found.add(key_of(step.argval))
    return found


if __name__ == "__main__":
    sources, output = map(Path, sys.argv[1:])
    warnings.simplefilter("ignore")
    for file in sorted(output.rglob("*.pyc")):
        source = sources / file.relative_to(output).with_suffix(".py")
        expected = compile(source.read_bytes(), source, "exec", dont_inherit=True)
        made = marshal.loads(file.read_bytes()[16:])
        assert not (different := facts(expected) ^ facts(made)), (source, different)
        assert not (lost := loaded_constants(expected) - constants(made)), (source, lost)
        print(source)
