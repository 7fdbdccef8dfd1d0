"""Views of the blocks and operations in a module's JSON, and a way to add to them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from py2cpp.plugin._channel import Json

if TYPE_CHECKING:
    from py2cpp.plugin._module import Function

Constant = bool | int | float | str | bytes | tuple["Constant", ...] | None


class Block:
    def __init__(self, function: Function, json: Json) -> None:
        self.function = function
        self.json = json
        self.id: int = json["id"]

    @property
    def ops(self) -> list[Op]:
        """The last is the terminator. To add to them, use a Builder."""
        return [Op(self, json) for json in self.json["ops"]]

    def at_start(self) -> Builder | None:
        """For what has to run first. None if the block only carries an exception to its handler.

        In a generator's entry, that is when the generator is first advanced.
        """
        ops = self.ops
        after_start = (place + 1 for place, op in enumerate(ops) if op.name == "start_generator")
        free = (op for op in ops[next(after_start, 0) :] if not op.is_attached)
        return next((op.before() for op in free), None)

    def __repr__(self) -> str:
        return f"<Block {self.id} of {self.function.name}>"


@dataclass(frozen=True)
class Op:
    """An operation, and the value that it defines. Edit `json` to change it."""

    block: Block
    json: Json = field(hash=False)

    @property
    def id(self) -> int:
        return int(self.json["id"])

    @property
    def name(self) -> str:
        """As in the operation reference, such as `build_list`."""
        return str(self.json["op"])

    @property
    def text(self) -> str:
        return str(self.json.get("text", ""))

    @property
    def line(self) -> int:
        """0 if it has none."""
        return int(self.json["line"])

    @property
    def operands(self) -> list[Op]:
        return [self.block.function.op(each) for each in self.json["operands"]]

    @property
    def constant(self) -> str:
        """For an operation whose number is a constant: that literal, or that name."""
        return str(self.block.function.module.json["constants"][self.json["number"]]["text"])

    @property
    def is_attached(self) -> bool:
        """Whether bytecode needs it right after what it follows, so nothing can go before it."""
        return self.id in self.block.function.attached_ids

    def before(self) -> Builder:
        return Builder(self)


class Builder:
    """Inserts operations before one, and gives them its source position."""

    def __init__(self, before: Op) -> None:
        self._before = before
        self._function = before.block.function
        self._index = 0

    def add(self, op: str, *operands: Op, name: str | None = None, **fields: Any) -> Op:
        """`name` is for an operation whose number is a name, such as `load_global`.

        The fields are others of the JSON form, such as text="add" for a `binary`.
        """
        if name is not None:
            fields["number"] = self._function.module.add_constant(name)
        anchor = self._before.json
        position: Json = {key: anchor[key] for key in ("line", "offset", "span") if key in anchor}
        json = {"op": op, "operands": [each.id for each in operands]} | position | fields
        added = Op(self._before.block, json)
        self._function.number(added)

        ops = self._before.block.json["ops"]
        if self._index >= len(ops) or ops[self._index] is not anchor:
            self._index = ops.index(anchor)
        ops.insert(self._index, json)
        self._index += 1
        return added

    def constant(self, value: Constant) -> Op:
        return self.add("constant", number=self._function.module.add_constant(value))
