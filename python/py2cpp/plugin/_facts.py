"""The answers to queries. They describe the module as the pass was given it."""

from __future__ import annotations

import json
from dataclasses import dataclass

from py2cpp.plugin._channel import Json
from py2cpp.plugin._code import Block


@dataclass(frozen=True)
class Type:
    """Its str() is as in the IR's text, such as `dict[str, instance "Body"]`."""

    kind: str
    name: str = ""
    arguments: tuple[Type, ...] = ()

    @classmethod
    def from_json(cls, value: str | Json) -> Type:
        if isinstance(value, str):
            return cls(value)
        arguments = tuple(map(cls.from_json, value.get("arguments", ())))
        return cls(value["kind"], value.get("name", ""), arguments)

    def __str__(self) -> str:
        name = " " + json.dumps(self.name, ensure_ascii=False) if self.name else ""
        arguments = f"[{', '.join(map(str, self.arguments))}]" if self.arguments else ""
        return self.kind + name + arguments


@dataclass(frozen=True)
class Typed:
    declared: Type | None
    inferred: Type | None
    """None before `predict` has run."""

    @property
    def type(self) -> Type | None:
        """The best that is known."""
        return self.inferred or self.declared


@dataclass(frozen=True)
class Field(Typed):
    name: str


@dataclass(frozen=True)
class Local(Typed):
    name: str
    slot: int


@dataclass(frozen=True)
class Parameter(Local):
    kind: str
    """As in inspect.Parameter, in lower case."""


@dataclass(frozen=True)
class Signature:
    parameters: list[Parameter]
    result: Typed


@dataclass(frozen=True)
class Class:
    name: str
    bases: list[str]
    fields: list[Field]


@dataclass(frozen=True, eq=False)
class Loop:
    head: Block
    blocks: list[Block]
    """With those of the loops inside it."""
    parent: Loop | None
    depth: int
    """1 for a loop that is inside no other."""
    line: int


def types_of(answer: Json) -> tuple[Type | None, Type | None]:
    declared, inferred = answer["declared"], answer["inferred"]
    return declared and Type.from_json(declared), inferred and Type.from_json(inferred)
