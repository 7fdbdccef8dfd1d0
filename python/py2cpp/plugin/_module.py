"""What a pass is given: the module and its functions. Each part is fetched when first used."""

from __future__ import annotations

import copy
import itertools
import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from py2cpp.plugin._attachment import find_attached
from py2cpp.plugin._channel import Channel, Json
from py2cpp.plugin._code import Block, Builder, Constant, Op
from py2cpp.plugin._facts import Class, Field, Local, Loop, Parameter, Signature, Typed, types_of


class Module:
    def __init__(self, channel: Channel, introduction: Json, position: str) -> None:
        self.name: str = introduction["module"]
        self.source = Path(introduction["source"])
        self.python: str = introduction["python"]
        self.position = position
        self.dependencies: list[str | os.PathLike[str]] = []
        """Add each file that the pass reads. Imported modules are added for you."""
        self.cacheable = True
        """Clear it if the pass writes files, or depends on anything else."""
        self._channel = channel
        self._original: Json | None = None

    def ask(self, method: str, params: Json | None = None) -> Any:
        """Makes any request of the protocol."""
        return self._channel.ask(method, params)

    def note(self, line: int, message: str) -> None:
        self.ask("report", {"severity": "note", "line": line, "message": message})

    def warning(self, line: int, message: str) -> None:
        self.ask("report", {"severity": "warning", "line": line, "message": message})

    def error(self, line: int, message: str) -> None:
        """The build fails, once the plugin has finished."""
        self.ask("report", {"severity": "error", "line": line, "message": message})

    @cached_property
    def functions(self) -> list[Function]:
        """At `frontend`, the module's own body is the first."""
        return [Function(self, **each) for each in self.ask("functions")]

    @cached_property
    def classes(self) -> list[Class]:
        def fields_of(name: str) -> list[Field]:
            fields = self.ask("fields", {"class": name})
            return [Field(*types_of(each), each["name"]) for each in fields]

        classes = self.ask("classes")
        return [Class(each["name"], each["bases"], fields_of(each["name"])) for each in classes]

    @cached_property
    def json(self) -> Json:
        """The whole IR. Whatever is changed in it goes back to the compiler."""
        original: Json = self.ask("module")
        self._original = original
        return copy.deepcopy(original)

    @property
    def is_changed(self) -> bool:
        return self._original is not None and self.json != self._original

    def add_constant(self, value: Constant) -> int:
        """Gives its place in the pool, which can grow only at `frontend`."""
        is_name = isinstance(value, str) and value.isidentifier()
        text = str(value) if is_name else ascii(value)
        if (text, is_name) not in self._places:
            self._places[text, is_name] = len(self.json["constants"])
            self.json["constants"].append({"text": text, "is_name": is_name})
        return self._places[text, is_name]

    @cached_property
    def _places(self) -> dict[tuple[str, bool], int]:
        pool = enumerate(self.json["constants"])
        return {(each["text"], each.get("is_name", False)): place for place, each in pool}


class Function:
    def __init__(self, module: Module, name: str, line: int, kind: str, **_: object) -> None:
        self.module = module
        self.name = name
        """Qualified, with `#2` and so on after it where several share a name."""
        self.line = line
        self.kind = kind
        """function, generator, coroutine or async_generator; or, for a body, module or class."""

    def _ask(self, method: str) -> Any:
        return self.module.ask(method, {"function": self.name})

    @cached_property
    def signature(self) -> Signature:
        answer = self._ask("signature")
        parameters = [
            Parameter(*types_of(each), each["name"], each["slot"], each["kind"])
            for each in answer["parameters"]
        ]
        return Signature(parameters, Typed(*types_of(answer["result"])))

    @cached_property
    def locals(self) -> list[Local]:
        return [Local(*types_of(each), each["name"], each["slot"]) for each in self._ask("locals")]

    @cached_property
    def loops(self) -> list[Loop]:
        """Each comes before those inside it."""
        loops: dict[int, Loop] = {}
        for each in self._ask("loops"):
            head, parent = self.blocks[each["head"]], loops.get(each["parent"])
            blocks = [self.blocks[number] for number in each["blocks"]]
            loops[head.id] = Loop(head, blocks, parent, each["depth"], each["line"])
        return list(loops.values())

    @cached_property
    def dominators(self) -> dict[Block, Block]:
        """The immediate dominator of each block but the entry."""
        pairs = zip(self.blocks, self._ask("dominators"), strict=True)
        return {block: self.blocks[above] for block, above in pairs if above is not None}

    @cached_property
    def json(self) -> Json:
        functions: list[Json] = self.module.json["functions"]
        return next(each for each in functions if each["name"] == self.name)

    @cached_property
    def blocks(self) -> list[Block]:
        """The entry comes first."""
        return [Block(self, json) for json in self.json["blocks"]]

    @property
    def ops(self) -> list[Op]:
        return [op for block in self.blocks for op in block.ops]

    def op(self, id: int) -> Op:
        """The operation, or the parameter of a block, with this id."""
        return self._values[id]

    def number(self, op: Op) -> None:
        """Gives a new operation an id."""
        op.json["id"] = next(self._unused_ids)
        self._values[op.id] = op

    def at_start(self) -> Builder:
        """For what has to run first, at `frontend`: in a generator, when that is first advanced."""
        code = self.blocks[0].at_start()
        assert code, "nothing comes before the entry, so its first operation is not attached"
        return code

    @cached_property
    def attached_ids(self) -> set[int]:
        return find_attached(self.json["blocks"])

    @cached_property
    def _values(self) -> dict[int, Op]:
        return {
            json["id"]: Op(block, json)
            for block in self.blocks
            for json in block.json["parameters"] + block.json["ops"]
        }

    @cached_property
    def _unused_ids(self) -> Iterator[int]:
        return itertools.count(max(self._values) + 1)

    def __repr__(self) -> str:
        return f"<Function {self.name}>"
