"""Finds the calls that would loop for long or build giant values, by running them with a meter.

This frees the grammar to write `a ** b` and `range(a, b)` for any operands.
"""

import ast
import builtins
import copy
import enum
import operator
import sys
from fractions import Fraction
from types import ModuleType

from fuzzer import program
from fuzzer.transcript import recording_hooks, run_script

# A private copy, since scripts patch the real ones.
__builtins__ = dict(vars(builtins))

MAX_STEPS = 800
MAX_SIZE = 1500  # In bits or items.
SEQUENCES = (str, bytes, bytearray, list, tuple)
GROWING = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.Pow: "pow",
           ast.LShift: "lshift"}  # fmt: skip


class Verdict(enum.Enum):
    RETURNS = enum.auto()
    RAISES = enum.auto()
    COSTLY = enum.auto()


class TooCostly(BaseException):
    pass


def size(value):
    """Asks the base types, since the subclasses in world.py count their calls."""
    if isinstance(value, int):
        return int.bit_length(value)
    if isinstance(value, Fraction):
        return size(value._numerator) + size(value._denominator)
    return next((base.__len__(value) for base in SEQUENCES if isinstance(value, base)), 0)


def magnitude(value):
    if isinstance(value, Fraction):
        return magnitude(value._numerator)
    return int.__abs__(value) if isinstance(value, int) else 0


def result_size(name, left, right):
    if name == "pow":
        return size(left) * magnitude(right)
    if name == "lshift":
        return size(left) + magnitude(right)
    if name == "mul" and (isinstance(left, SEQUENCES) or isinstance(right, SEQUENCES)):
        return size(left) * magnitude(right) + size(right) * magnitude(left)
    return size(left) + size(right)


class Meter:
    def __init__(self):
        self.steps = 0
        self.exceeded = False  # Remembered, since a `finally` can swallow the exception.

    def require(self, affordable):
        if not affordable:
            self.exceeded = True
            raise TooCostly

    def step(self):
        self.steps += 1
        self.require(self.steps <= MAX_STEPS)
        return True

    def measured(self, value):
        self.require(size(value) <= MAX_SIZE)
        return value

    def operate(self, name, prefix, left, right):
        self.require(result_size(name, left, right) <= MAX_SIZE)
        return getattr(operator, prefix + name)(left, right)


def meter_call(method, *arguments):
    function = ast.Attribute(ast.Name("meter", ast.Load()), method, ast.Load())
    return ast.Call(function, list(arguments), [])


class Metering(ast.NodeTransformer):
    def visit_For(self, node):
        self.generic_visit(node).body.insert(0, ast.Expr(meter_call("step")))
        return node

    def visit_While(self, node):
        return self.visit_For(node)

    def visit_comprehension(self, node):
        self.generic_visit(node).ifs.insert(0, meter_call("step"))
        return node

    def visit_Starred(self, node):
        if isinstance(self.generic_visit(node).ctx, ast.Load):
            node.value = meter_call("measured", node.value)
        return node

    def visit_Assign(self, node):
        node.value = meter_call("measured", self.generic_visit(node).value)
        return node

    def visit_BinOp(self, node):
        self.generic_visit(node)
        return self.operation(node, "", node.left, node.right) or node

    def visit_AugAssign(self, node):
        """This evaluates the target twice; the grammar gives such targets no side effects."""
        current = copy.copy(self.generic_visit(node).target)
        current.ctx = ast.Load()
        operation = self.operation(node, "i", current, node.value)
        return ast.Assign([node.target], operation) if operation else node

    def operation(self, node, prefix, left, right):
        name = GROWING.get(type(node.op))
        return name and meter_call("operate", ast.Constant(name), ast.Constant(prefix), left, right)


def screen(case):
    """Return a verdict on each of the case's scripts."""
    tree = ast.fix_missing_locations(Metering().visit(ast.parse(program.render([case]))))
    module = sys.modules["screened"] = ModuleType("screened")
    module.meter = Meter()
    module.__builtins__ = builtins  # Not the private copy, or it would miss the patches.
    with recording_hooks():
        exec(compile(tree, "screened", "exec"), vars(module))
        return [judge(module, script) for script in case.scripts]


def judge(module, script):
    meter = module.meter = Meter()
    lines = run_script(module, script)
    if meter.exceeded:
        return Verdict.COSTLY
    return Verdict.RAISES if any(line.startswith("raised") for line in lines) else Verdict.RETURNS
