"""Questions about the shape of a program's text, which decide where it can be edited."""

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from .source import Source
from .things import AXES, SIDES

_SCENE_EXTENTS = {"width": "x", "depth": "y"}
_PURE = ("toward", "heading", "opposite", "len", "abs", "int", "round", "atan2", "degrees")
_LOOK_BACK = 8  # statements in which to look for what an object might rest on


@dataclass
class Placement:
    """The statements of one block that place one object, as in `lamp.min.x = ...`."""

    subject: ast.expr
    last: ast.stmt
    parts: set[str] = field(default_factory=set)  # of x, y, z and facing
    nearby: list[ast.stmt] = field(default_factory=list)


def is_number(node: ast.AST) -> bool:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        node = node.operand
    return isinstance(node, ast.Constant) and type(node.value) in (int, float)


def ends_in_number(node: ast.AST) -> bool:
    """Whether this is `a + 0.3` or `a - 0.3`."""
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub) and is_number(node.right)


def is_listed_sign(source: Source, node: ast.AST) -> bool:
    """Whether this is the -1 or the 1 of `for side in (-1, 1)`, which are no lengths."""
    listing = source.parents[node]
    items = listing.elts if isinstance(listing, ast.Tuple | ast.List) else []
    return 1 < len(items) <= 3 and all(source.quote(item) in ("-1", "0", "1") for item in items)


def is_plain(node: ast.AST) -> bool:
    """Whether it has no effect, such as a random draw, so that it can be worked out once more or once less."""
    if isinstance(node, ast.Name):
        return True
    calls = [part.func for part in ast.walk(node) if isinstance(part, ast.Call)]
    return all(getattr(function, "id", None) in _PURE or getattr(function, "attr", None) in _PURE for function in calls)


def ancestors(source: Source, node: ast.AST) -> Iterator[ast.AST]:
    while node in source.parents:
        node = source.parents[node]
        yield node


def statement_of(source: Source, node: ast.AST) -> ast.stmt:
    return next(each for each in (node, *ancestors(source, node)) if isinstance(each, ast.stmt))


def has_own_lines(source: Source, statement: ast.stmt) -> bool:
    """Whether a new line can follow it in its block."""
    before = source.lines[statement.lineno - 1].encode()[: statement.col_offset]
    after = source.lines[(statement.end_lineno or 0) - 1].encode()[statement.end_col_offset :].strip()
    return not before.strip() and (not after or after.startswith(b"#"))


def names_in(node: ast.AST) -> list[str]:
    return [part.id for part in ast.walk(node) if isinstance(part, ast.Name)]


def axes_in(statement: ast.stmt) -> list[str]:
    """Each mention of x or y in a simple statement. The scene's width counts as x, and its depth as y."""
    parts = [] if hasattr(statement, "body") else ast.walk(statement)
    words = [
        _SCENE_EXTENTS.get(part.attr, part.attr) if getattr(part.value, "id", "") == "scene" else part.attr
        for part in parts
        if isinstance(part, ast.Attribute)
    ]
    return [word for word in words if word in ("x", "y")]


def assigns_axis_twice(source: Source, statement: ast.stmt) -> bool:
    """Whether a statement next to this one assigns the same object's x, or y, too.

    One that mixes the axes does not count, since the slip is then plainly there.
    """

    def coordinates(each: ast.stmt) -> set[tuple[str, str]]:
        found = filter(None, map(_assigned, _targets(each)))
        return {(source.quote(subject), part) for subject, parts in found for part in parts if len(parts) == 1}

    parent = source.parents[statement]
    block = next(block for _, block in ast.iter_fields(parent) if isinstance(block, list) and statement in block)
    index, own = block.index(statement), coordinates(statement)
    others = (other for other in block[max(index - 3, 0) : index + 4] if other is not statement)
    return any(own & coordinates(other) for other in others if len(set(axes_in(other))) < 2)


def varying_names(source: Source, node: ast.AST) -> list[str]:
    """The names that may tell one turn of the loops and calls around `node` from another."""
    names: list[str] = []
    for outer in ancestors(source, node):
        if isinstance(outer, ast.For):
            names += names_in(outer.target)
        elif isinstance(outer, ast.FunctionDef):
            names += [argument.arg for argument in outer.args.args]
            names += [name for top in source.tree.body if isinstance(top, ast.For) for name in names_in(top.target)]
    return list(dict.fromkeys(names))[:8]


def names_bound_once(source: Source) -> set[str]:
    stored = [node for node in source.parents if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    counts = Counter([node.id for node in stored] + [node.arg for node in source.parents if isinstance(node, ast.arg)])
    top_level = {node.id for node in stored if source.parents[statement_of(source, node)] is source.tree}
    looped = {name for top in source.tree.body if isinstance(top, ast.For) for name in names_in(top.target)}
    return {name for name in top_level - looped if counts[name] == 1}


def placements(source: Source) -> dict[ast.stmt, list[Placement]]:
    """Each block's placements that leave something unassigned, by the statement that a new line would follow."""
    found: dict[ast.stmt, list[Placement]] = {}
    owners = [node for node in source.parents if isinstance(node, ast.For | ast.While | ast.If | ast.FunctionDef)]
    for block in [source.tree.body, *(getattr(node, part, []) for node in owners for part in ("body", "orelse"))]:
        for placement in _placements_in(source, block):
            if len(placement.parts) < 4 and is_plain(placement.subject) and has_own_lines(source, placement.last):
                found.setdefault(placement.last, []).append(placement)
    return found


def _placements_in(source: Source, block: list[ast.stmt]) -> Iterator[Placement]:
    current: dict[str, Placement] = {}
    for index, statement in enumerate(block):
        for target in _targets(statement):
            if isinstance(target, ast.Name):
                if target.id in current:
                    yield current.pop(target.id)
            elif assigned := _assigned(target):
                subject, parts = assigned
                placement = current.setdefault(source.quote(subject), Placement(subject, statement))
                if parts != {"facing"} or not placement.parts:
                    placement.last, placement.nearby = statement, block[max(index - _LOOK_BACK, 0) : index + 1][::-1]
                placement.parts |= parts
    yield from current.values()
    if block is not source.tree.body:
        yield from _placed_under_other_names(source, block)


def _placed_under_other_names(source: Source, block: list[ast.stmt]) -> Iterator[Placement]:
    """An object that a helper or an inner loop places can be given a height where it is declared."""
    assigned = (_assigned(target) for statement in block for target in _targets(statement))
    placed = {source.quote(found[0]) for found in assigned if found}
    for index, statement in enumerate(block):
        match statement:
            case ast.Assign(targets=[ast.Name() as name], value=ast.Call(func=ast.Name(id="Object" | "Window"))):
                if name.id not in placed:
                    nearby = block[max(index - _LOOK_BACK, 0) : index][::-1]
                    yield Placement(name, statement, {"x", "y", "facing"}, nearby)


def _targets(statement: ast.stmt) -> list[ast.expr]:
    targets = statement.targets if isinstance(statement, ast.Assign) else []
    return [part for target in targets for part in (target.elts if isinstance(target, ast.Tuple) else [target])]


def _assigned(target: ast.expr) -> tuple[ast.expr, set[str]] | None:
    match target:
        case ast.Attribute(value=ast.Attribute(value=subject, attr=side), attr=axis) if side in SIDES and axis in AXES:
            return subject, {axis}
        case ast.Attribute(value=subject, attr="center"):
            return subject, {"x", "y"}
        case ast.Attribute(value=subject, attr="facing"):
            return subject, {"facing"}
    return None
