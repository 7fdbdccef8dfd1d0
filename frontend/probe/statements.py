"""Walks a module's statements, and notes in its outline what they bind and declare."""

import ast
import sys

from . import Json
from .folding import fold
from .scopes import Outline, Scope
from .stores import certain_stores, is_attribute_of
from .terms import UNKNOWN, item_of, loop_names, term, unpack

Function = ast.FunctionDef | ast.AsyncFunctionDef


def add_module(outline: Outline, tree: ast.Module, package: str) -> Scope:
    scope = outline.add_scope("module", None, "")
    ScopeReader(outline, scope, package).visit(tree)
    return scope


class ScopeReader(ast.NodeVisitor):
    """Fills in one scope from its statements."""

    def __init__(self, outline: Outline, scope: Scope, package: str) -> None:
        self.outline = outline
        self.scope = scope
        self.package = package
        self.terms = scope.terms
        self.comprehensions = 0  # Around the node that is being visited.

    def visit_FunctionDef(self, node: Function) -> None:
        self.visit(node.args)
        scope = self._define(node, "function", self.terms.class_name)
        scope.details["is_async"] = isinstance(node, ast.AsyncFunctionDef)
        if node.returns:
            scope.details["result"] = self.terms.annotation(node.returns)
        # Of another module's function only the result matters, and of its method the fields too.
        if scope.module.index == 0 or self.scope.form == "class":
            self._read_function(node, scope)

    def visit_AsyncFunctionDef(self, node: ast.AsyncFunctionDef) -> None:
        self.visit_FunctionDef(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        scope = self._define(node, "class", node.name)
        scope.details["bases"] = self.terms.arguments(node.bases, node.keywords)
        self._read_body(scope, node.body)

    def visit_Lambda(self, node: ast.Lambda) -> None:
        self.visit(node.args)

    def visit_Global(self, node: ast.Global) -> None:
        self.scope.declared_global.update(map(self.scope.mangle, node.names))

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            bound = alias.name if alias.asname else alias.name.partition(".")[0]
            self.scope.bind(alias.asname or bound, "assignment", value=term("import", bound))

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        module = absolute_name(node.module or "", node.level, self.package)
        for alias in node.names:
            if alias.name == "*":
                self.scope.star_imports.append(module)
            else:
                value = term("import", f"{module}.{alias.name}") if module else UNKNOWN
                self.scope.bind(alias.asname or alias.name, "assignment", value=value)

    def visit_Assign(self, node: ast.Assign) -> None:
        self.visit(node.value)
        for target in node.targets:
            self._assign(target, node.value)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.visit(node.value)
        match node.target:
            case ast.Name(name) if node.value:
                self._assign_name(name, node.value, node.annotation)
            case ast.Name(name):
                self.scope.bind(name, "declaration", **self._annotated(node.annotation))
            case ast.Attribute() as target:
                self._store(target, self._annotated(node.annotation))

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        self.visit(node.value)
        self._give(node.target, ast.BinOp(node.target, node.op, node.value))

    def visit_NamedExpr(self, node: ast.NamedExpr) -> None:
        self.visit(node.value)
        # The value may use the variables of a comprehension.
        self._give(node.target, node.value if self.comprehensions == 0 else None)

    def visit_For(self, node: ast.For) -> None:
        self.visit(node.iter)
        self._give(node.target, node.iter, iterates=True)
        for statement in (*node.body, *node.orelse):
            self.visit(statement)

    def visit_Expr(self, node: ast.Expr) -> None:
        self.visit(node.value)
        match node.value:
            case ast.Call(ast.Attribute(owner, "append" | "add"), [item]) if self._is_module():
                self._note_addition(owner, [UNKNOWN, self.terms.value(item)])
            case ast.Call(ast.Attribute(owner, "extend"), [items]) if self._is_module():
                self._note_addition(owner, [UNKNOWN, item_of(self.terms.value(items))])

    def visit_ListComp(self, node: ast.expr) -> None:
        self.comprehensions += 1
        self.generic_visit(node)
        self.comprehensions -= 1

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def visit_TypeAlias(self, node: ast.AST) -> None:
        fields = dict(ast.iter_fields(node))  # Not every version's `ast` has the class.
        self.scope.bind(fields["name"].id, "alias", value=self.terms.annotation(fields["value"]))

    def visit_comprehension(self, node: ast.comprehension) -> None:
        if self.scope.form == "function" and sys.version_info >= (3, 12):
            for name in loop_names(node):
                if self.scope.mangle(name) not in self.scope.declared_global:
                    self.scope.bind(name, "comprehension")
        for part in (node.iter, *node.ifs):
            self.visit(part)

    def visit_Name(self, node: ast.Name) -> None:
        if not isinstance(node.ctx, ast.Load):
            self._bind_unknown(node.id)

    def visit_Attribute(self, node: ast.Attribute) -> None:
        if isinstance(node.ctx, ast.Store):
            self._store(node, {})
        self.visit(node.value)

    def visit_Constant(self, node: ast.Constant) -> None:
        """Has no parts, and is too common to search for them."""

    def visit_ExceptHandler(self, node: ast.ExceptHandler | ast.MatchAs | ast.MatchStar) -> None:
        self._bind_unknown(node.name)
        self.generic_visit(node)

    visit_MatchAs = visit_MatchStar = visit_ExceptHandler

    def visit_MatchMapping(self, node: ast.MatchMapping) -> None:
        self._bind_unknown(node.rest)
        self.generic_visit(node)

    def _define(self, node: Function | ast.ClassDef, form: str, class_name: str) -> Scope:
        scope = self.outline.add_scope(form, self.scope, class_name)
        scope.details["name"] = node.name
        scope.details["decorators"] = [self.terms.value(item) for item in node.decorator_list]
        first_line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
        scope.header = range(first_line, max(node.lineno + 1, first_line_of(node.body[0])))
        if scope.module.index == 0:
            self.outline.definitions[node.name, first_line] = scope
        self.scope.bind(node.name, "definition", scope=scope.index)
        return scope

    def _read_function(self, node: Function, scope: Scope) -> None:
        positional = node.args.posonlyargs + node.args.args
        defaults = dict(zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True))
        defaults.update(zip(reversed(positional), reversed(node.args.defaults), strict=False))
        for parameter in (*positional, *node.args.kwonlyargs, node.args.vararg, node.args.kwarg):
            if parameter:
                details = self._annotated(parameter.annotation)
                if default := defaults.get(parameter):
                    details["default"] = self.terms.value(default)
                scope.bind(parameter.arg, "parameter", **details)
        if positional and self.scope.form == "class":
            scope.receiver = positional[0].arg
        if scope.receiver and node.name in ("__init__", "__post_init__"):
            scope.certain_stores = certain_stores(node.body, scope.receiver)
        if any(isinstance(statement, ast.Global) for statement in node.body):
            scope.locals = self._locals_of(node)
        self._read_body(scope, node.body)

    def _locals_of(self, node: Function) -> dict[str, Json] | None:
        if (
            self.scope.module not in (self.scope, self.scope.parent)
            or self.scope.form == "function"
        ):
            return None
        found: dict[str, Json] = {}
        for part in ast.walk(node):
            match part:
                case ast.arg(name, ast.expr() as annotation):
                    found[name] = term("annotated", "", [self.terms.annotation(annotation)])
                case ast.arg(name) | ast.Name(name, ast.Store()):
                    found.setdefault(name, UNKNOWN)
        for rest in filter(None, (node.args.vararg, node.args.kwarg)):
            found[rest.arg] = UNKNOWN
        shared = {name for x in node.body if isinstance(x, ast.Global) for name in x.names}
        return {name: value for name, value in found.items() if name not in shared}

    def _read_body(self, scope: Scope, body: list[ast.stmt]) -> None:
        reader = ScopeReader(self.outline, scope, self.package)
        for statement in body:
            reader.visit(statement)

    def _annotated(self, annotation: ast.expr | None) -> Json:
        return {"annotation": self.terms.annotation(annotation)} if annotation else {}

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        match target, value:
            case ast.Name(name), _ if self.scope.form != "function":
                self._assign_name(name, value, None)
            case ast.Tuple(targets), ast.Tuple(values) if pairs_up(targets, values):
                for pair in zip(targets, values, strict=True):
                    self._assign(*pair)
            case ast.Attribute() as field, ast.Name(name) if self._is_imported_initialiser():
                # No pass sees this code, so the parameter's annotation stands for the field's.
                self._store(field, self._declaration_of(name))
            case _:
                self._give(target, value)

    def _is_module(self) -> bool:
        return self.scope.form == "module"

    def _declaration_of(self, parameter: str) -> Json:
        match self.scope.bindings.get(self.scope.mangle(parameter)):
            case [{"annotation": annotation} as binding, *_]:
                return {"annotation": annotation, "default": binding.get("default", UNKNOWN)}
        return {}

    def _is_imported_initialiser(self) -> bool:
        return self.scope.module.index != 0 and self.scope.details.get("name") == "__init__"

    def _give(self, target: ast.expr, value: ast.expr | None, iterates: bool = False) -> None:
        """Notes what the target gets, where that is a global or an item of one."""
        if value is None or not (self._is_module() or self.scope.locals is not None):
            self.visit(target)
            return
        outlined = self.terms.value_among(value, self.scope.locals or {})
        for part, given in unpack(target, item_of(outlined) if iterates else outlined):
            if isinstance(part, ast.Name) and self._is_module():
                self.scope.bind(part.id, "assignment", value=given)
            elif (
                isinstance(part, ast.Name)
                and self.scope.mangle(part.id) in self.scope.declared_global
            ):
                self.scope.bind(part.id, "rebinding", rebound=given)
            else:
                self.visit(part)
                if isinstance(part, ast.Subscript) and self._is_module():
                    self._note_addition(part, [given])

    def _note_addition(self, container: ast.expr, path: list[Json]) -> None:
        """`path` has the keys that lead from the container to an item, and then the item."""
        match container:
            case ast.Name(name):
                self.scope.additions.setdefault(name, []).append(term("record", "", path))
            case ast.Subscript(owner, key) if not isinstance(key, ast.Slice):
                self._note_addition(owner, [self.terms.value(key), *path])

    def _assign_name(self, name: str, value: ast.expr, annotation: ast.expr | None) -> None:
        if annotation and last_name(annotation) == "TypeAlias":
            self.scope.bind(name, "alias", value=self.terms.annotation(value))
            return
        number = fold(value, self.scope.ints)
        outlined = self.terms.value(value)
        self.scope.bind(name, "assignment", value=outlined, **self._annotated(annotation))
        if number is not None and self.scope.form == "module":
            self.scope.ints[name] = number
        if name == "__slots__":
            self.scope.details["slot_names"] = list(map(self.scope.mangle, slot_names(value)))

    def _bind_unknown(self, name: str | None) -> None:
        """A function's plain locals say nothing about types, so they are left out."""
        if name and (
            self.scope.form != "function" or self.scope.mangle(name) in self.scope.declared_global
        ):
            self.scope.bind(name, "assignment")

    def _store(self, target: ast.Attribute, details: Json) -> None:
        if is_attribute_of(target, self.scope.receiver):
            is_certain = target.attr in self.scope.certain_stores
            store: Json = {"name": self.scope.mangle(target.attr), "is_certain": is_certain}
            self.scope.stores.append(store | details)


def absolute_name(module: str, level: int, package: str) -> str:
    """Gives nothing for a relative import that leaves the packages that are known."""
    if level == 0:
        return module
    parts = package.split(".") if package else []
    if level > len(parts):
        return ""
    return ".".join(filter(None, [*parts[: len(parts) - level + 1], module]))


def first_line_of(statement: ast.stmt) -> int:
    decorators: list[ast.expr] = getattr(statement, "decorator_list", [])
    return decorators[0].lineno if decorators else statement.lineno


def last_name(node: ast.expr) -> str:
    match node:
        case ast.Name(name) | ast.Attribute(_, name):
            return name
    return ""


def pairs_up(targets: list[ast.expr], values: list[ast.expr]) -> bool:
    has_star = any(isinstance(node, ast.Starred) for node in targets + values)
    return len(targets) == len(values) and not has_star


def slot_names(value: ast.expr) -> list[str]:
    match value:
        case ast.Constant(str(name)) if name.isidentifier():
            return [] if name in ("__dict__", "__weakref__") else [name]
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            return [name for item in items for name in slot_names(item)]
        case ast.Dict(keys):
            return [name for key in keys if key for name in slot_names(key)]
    return []
