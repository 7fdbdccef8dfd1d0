"""Finds the operations that nothing can be put before. docs/bytecode.md has the rules."""

from py2cpp.plugin._channel import Json

PAIRS = {
    ("load_local", "check_bound"),
    ("load_local", "clear_local"),
    ("yield", "sent"),
    ("advance", "branch"),
    ("make_cell", "store_local"),
    ("convert", "format"),
}


def find_attached(blocks: list[Json]) -> set[int]:
    """Each block has to come after one that leads to it."""
    attached: set[int] = set()
    # By block: the operation that it follows on from, and whether an exception is pending.
    entrances: dict[int, tuple[str, bool]] = {}
    for block in blocks:
        previous, is_pending = entrances.get(block["id"], ("", False))
        for op in block["ops"]:
            name = op["op"]
            if is_pending or name == "check" or (previous, name) in PAIRS:
                attached.add(op["id"])
            for place, edge in enumerate(op.get("edges", ())):
                is_check = name == "check"
                has_raised = is_pending or (is_check and place == 1)
                entrances[edge["target"]] = previous if is_check else name, has_raised
            is_pending = name in ("raise", "reraise") or (is_pending and name != "caught")
            previous = name
    return attached
