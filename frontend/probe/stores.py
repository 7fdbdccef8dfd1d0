"""Finds the attributes that a method assigns on every path through it."""

import ast


def is_attribute_of(node: ast.Attribute, receiver: str) -> bool:
    return isinstance(node.value, ast.Name) and node.value.id == receiver


def certain_stores(body: list[ast.stmt], receiver: str) -> set[str]:
    names: set[str] = set()
    for statement in body:
        if may_return(statement):
            break
        names |= stores_of(statement, receiver)
    return names


def may_return(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef):
        return False
    return any(isinstance(node, ast.Return) for node in ast.walk(statement))


def stores_of(statement: ast.stmt, receiver: str) -> set[str]:
    match statement:
        case ast.Assign(targets):
            return {name for target in targets for name in attributes_in(target, receiver)}
        case ast.AnnAssign(target, _, ast.expr()):
            return attributes_in(target, receiver)
        case ast.If(_, body, otherwise):
            return certain_stores(body, receiver) & certain_stores(otherwise, receiver)
    return set()


def attributes_in(target: ast.expr, receiver: str) -> set[str]:
    match target:
        case ast.Attribute(_, name) if is_attribute_of(target, receiver):
            return {name}
        case ast.Tuple(items) | ast.List(items):
            return {name for item in items for name in attributes_in(item, receiver)}
    return set()
