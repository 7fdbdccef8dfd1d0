"""Answers the compiler's requests, by running a pass."""

import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

from py2cpp.plugin._channel import CHANNEL, Json
from py2cpp.plugin._module import Module

PROTOCOL = 1
PASS_FAILED = -32000


def run(action: Callable[[Module], object], *positions: str, otherwise: str | None = None) -> None:
    """Calls `action` at each position, by default `frontend`, and returns when all is done.

    `otherwise` takes the place of a position that this build does not come to.
    """
    program = Path(sys.argv[0])
    if CHANNEL is None:
        sys.exit(f"This is a plugin. Start it with: py2cpp --plugin 'python3 {program}' ...")
    introduction: Json = {}
    while request := CHANNEL.receive():
        if request["method"] == "initialize":
            introduction = request["params"]
            chosen = [
                each if each in introduction["positions"] else otherwise or each
                for each in positions or ["frontend"]
            ]
            name = program.parent.name if program.stem == "__main__" else program.stem
            greeting = {"protocol": PROTOCOL, "positions": chosen, "name": name}
            CHANNEL.send(id=request["id"], result=greeting)
        else:
            module = Module(CHANNEL, introduction, request["params"]["position"])
            CHANNEL.send(id=request["id"], **attempt(action, module))


def attempt(action: Callable[[Module], object], module: Module) -> Json:
    try:
        action(module)
    except Exception as error:
        traceback.print_exc()
        return {"error": {"code": PASS_FAILED, "message": f"{type(error).__name__}: {error}"}}

    files = sorted({*map(os.path.abspath, module.dependencies), *imported_files()})
    # JSON cannot name a file whose name is not UTF-8, so a change to it would go unnoticed.
    can_name_all = not any("\ud800" <= each <= "\udfff" for each in "".join(files))
    result: Json = {"dependencies": files, "cacheable": module.cacheable and can_name_all}
    if module.is_changed:
        result["module"] = module.json
    return {"result": result}


def imported_files() -> list[str]:
    """Those of the loaded modules, bar the standard library's."""
    standard = Path(traceback.__file__).parent
    files = [getattr(module, "__file__", None) for module in list(sys.modules.values())]
    paths = [Path(file).absolute() for file in files if isinstance(file, str)]
    return [
        str(path)
        for path in paths
        if not path.is_relative_to(standard) or "site-packages" in path.parts
    ]
