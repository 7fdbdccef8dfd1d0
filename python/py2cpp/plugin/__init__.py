"""Write a pass for py2cpp in Python. docs/plugins.md introduces this library.

from py2cpp.plugin import Module, run

def list_functions(module: Module) -> None:
    for function in module.functions:
        module.note(function.line, function.name)

run(list_functions)
"""

from py2cpp.plugin._channel import QueryError
from py2cpp.plugin._code import Block, Builder, Op
from py2cpp.plugin._facts import Class, Field, Local, Loop, Parameter, Signature, Type
from py2cpp.plugin._module import Function, Module
from py2cpp.plugin._session import run

__all__ = [
    "Block",
    "Builder",
    "Class",
    "Field",
    "Function",
    "Local",
    "Loop",
    "Module",
    "Op",
    "Parameter",
    "QueryError",
    "Signature",
    "Type",
    "run",
]
