"""Makes the page of --report, reads its data, and follows its advice."""

import ast
import json
import re

from support.files import write_files


def make_report(compiler, folder, files, *flags):
    """Writes the files, and reports on the first of them, or on the package that it is in."""
    write_files(folder, files)
    top = folder / next(iter(files)).split("/")[0]
    page = folder / "report.html"
    flags = flags or ("--emit=ir",)
    compiler.compile(top, folder / "out", "--report", page, *flags, strict=False)
    return page


def read_report(page):
    """Gives each module's data, by name."""
    data = re.search(r'type="application/json">(.*?)</script>', page.read_text("utf-8"), re.S)
    return {module["name"]: module for module in json.loads(data[1])}


def suggestions_in(module):
    notes = (note for line in module["lines"] for note in line.get("notes", ()))
    unique = {json.dumps(note["suggestion"]) for note in notes if "suggestion" in note}
    return [json.loads(each) for each in sorted(unique)]


def follow_advice(module):
    """Gives the source with every suggested annotation, and the new number of each old line."""
    lines = [line["text"].encode() for line in module["lines"]]
    scopes = dict(scopes_in(ast.parse(b"\n".join(lines))))
    edits, declarations = [], []
    for suggestion in suggestions_in(module):
        scope, name = scopes[suggestion["owner"]], suggestion["name"]
        annotation = repr(suggestion["annotation"])
        if suggestion["form"] == "parameter":
            node = next(x for x in ast.walk(scope.args) if getattr(x, "arg", None) == name)
            edits.append((node, f"{name}: {annotation}"))
        elif suggestion["form"] == "result" and scope.returns:
            edits.append((scope.returns, annotation))
        elif suggestion["form"] == "result":
            ends = (i for i in range(scope.lineno - 1, len(lines)) if lines[i].endswith(b"):"))
            end = next(ends)
            lines[end] = lines[end][:-1] + f" -> {annotation}:".encode()
        elif old := [x.annotation for x in ast.walk(scope) if declares(x, name)]:
            edits += [(node, annotation) for node in old]
        else:
            first = next(x for x in scope.body if not isinstance(x, ast.ImportFrom | ast.Expr))
            start = min(x.lineno for x in [first, *getattr(first, "decorator_list", ())])
            declarations.append((start, f"{' ' * first.col_offset}{name}: {annotation}"))

    for node, text in sorted(edits, key=lambda edit: -edit[0].col_offset):
        line = lines[node.lineno - 1]
        end = node.end_col_offset
        lines[node.lineno - 1] = line[: node.col_offset] + text.encode() + line[end:]
    for start, text in sorted(declarations, reverse=True):
        lines.insert(start - 1, text.encode())
    return b"\n".join(lines), lambda old: old + sum(start <= old for start, _ in declarations)


def declares(node, name):
    return isinstance(node, ast.AnnAssign) and ast.unparse(node.target) in (name, f"self.{name}")


def scopes_in(node, name=""):
    if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
        name = f"{name}.{getattr(node, 'name', '')}".strip(".")
        yield name, node
    for child in ast.iter_child_nodes(node):
        yield from scopes_in(child, name)
