"""A room's parse graph as a drawing: the model's choices from left to right; an address that is nil is left out."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ..scene.boxes import Array, Boxes
from ..scene.canvas import Canvas, Color, text_width
from ..scene.document import Scene, SceneObject
from ..scene.errors import InputError
from ..scene.family import group_of
from ..scene.floor import Floor
from .model import And, Model, Node, Or, Set, Terminal, mount_of

MAX_OBJECTS = 400
_FILLS: dict[str, Color] = {
    "and": (176, 203, 226),
    "or": (253, 220, 150),
    "set": (186, 222, 186),
    "terminal": (236, 232, 226),
    "address": (250, 205, 195),
}
_KINDS = {And: "and", Or: "or", Set: "set"}
_INK, _BRANCH = (45, 45, 50), (130, 130, 135)
_LETTERS, _LINE, _GAP, _MARGIN = 8, 22, 30, 24  # pixels


@dataclass(eq=False)
class Vertex:
    label: str
    kind: str  # and, or, set, terminal or address
    children: list["Vertex"] = field(default_factory=list)

    def walk(self, depth: int = 0) -> Iterator[tuple["Vertex", int]]:
        """Each vertex with its depth, after its children."""
        for child in self.children:
            yield from child.walk(depth + 1)
        yield self, depth


def parse_graph(scene: Scene, model: Model) -> Vertex:
    """The tree of choices by which the model makes these objects. An associate is a child of its group's core."""
    if len(scene.objects) > MAX_OBJECTS:
        raise InputError(f"the room has {len(scene.objects):,} objects, and a parse graph can show {MAX_OBJECTS}")
    contents = model.rooms[str(scene.room_type)].contents if scene.room_type in model.rooms else Set()
    root = Vertex(scene.room_type or scene.name, "set")
    ids, area = {item.id for item in scene.objects}, Floor(scene.floor).area
    lineages: dict[str, list[tuple[Vertex, Node]]] = {}  # an object's own group, and then those that it is in
    for item in scene.objects:
        # In a row each piece points at the one before it, while the choice was made further up.
        address = group_of(item) or item.support
        lineage = lineages.get(address, [(root, contents)])
        paths = [_path(model, node, item, area) for _, node in lineage]
        place = next((place for place, path in enumerate(paths) if path), len(paths) - 1)
        vertex = lineage[place][0]
        for name in paths[place][:-1]:
            step = Vertex(name, _KINDS[type(model.nodes[name])])
            made = next((child for child in vertex.children if (child.label, child.kind) == (name, step.kind)), None)
            vertex.children += [] if made else [step]
            vertex = made or step
        own = Vertex(item.id, "terminal")
        vertex.children.append(own)
        lineages[item.id] = [(own, model.nodes[paths[place][-1]] if paths[place] else Set()), *lineage[place:]]
        for word, target in (("with", group_of(item)), ("on", item.support)):
            own.children += [Vertex(f"{word} {target}", "address")] * (target in ids)
    return root


def draw_parse_graph(root: Vertex) -> Array:
    """8-bit colour `[H, W, 3]`."""
    vertices = dict(root.walk())
    widths = np.zeros(max(vertices.values()) + 1)
    for vertex, depth in vertices.items():
        widths[depth] = max(widths[depth], text_width(_words(vertex), _LETTERS) + 14)
    lefts = _MARGIN + np.append(0, np.cumsum(widths + _GAP))
    leaves = [vertex for vertex in vertices if not vertex.children]
    height = (len(leaves) + 2) * _LINE + 2 * _MARGIN
    ys = {leaf: height - _MARGIN - (place + 2.5) * _LINE for place, leaf in enumerate(leaves)}
    for vertex in (vertex for vertex in vertices if vertex.children):
        ys[vertex] = (ys[vertex.children[0]] + ys[vertex.children[-1]]) / 2
    canvas = Canvas(int(max(lefts[-1], 500)), height, (255, 255, 255))

    def right_of(vertex: Vertex) -> complex:
        return complex(lefts[vertices[vertex]] + widths[vertices[vertex]], ys[vertex])

    for vertex, depth in vertices.items():
        for child in vertex.children:
            start, end = right_of(vertex), complex(lefts[depth + 1], ys[child])
            _curve(canvas, [start, start + _GAP / 2, end - _GAP / 2, end], _BRANCH)
    for vertex, depth in vertices.items():
        _plate(canvas, _words(vertex), lefts[depth], ys[vertex], widths[depth], _FILLS[vertex.kind])
    for place, (kind, fill) in enumerate(_FILLS.items()):
        _plate(canvas, kind, _MARGIN + 90 * place, height - _MARGIN, 80, fill)
    return canvas.image()


def _path(model: Model, node: Node, item: SceneObject, area: float) -> list[str]:
    """The names from `node` down to the terminal that an object is most like; empty if there is none."""
    paths, seen, fits = [[name] for name in node.children], set(node.children), []
    for path in paths:
        child = model.nodes[path[-1]]
        if not isinstance(child, Terminal):
            paths += [[*path, name] for name in child.children if name not in seen]
            seen.update(name for name in child.children if not isinstance(model.nodes[name], Terminal))
        elif (child.category, child.mount) == (item.category, mount_of(item)):
            barred = sum(not low <= area < high for low, high in (model.nodes[name].area for name in path))
            fits.append((child.name != item.name, barred, child.size.misfit(np.array(item.size)), len(path), path))
    return min(fits)[-1] if fits else []


def _words(vertex: Vertex) -> str:
    return vertex.label.replace("_", " ")[:28]


def _plate(canvas: Canvas, text: str, left: float, y: float, width: float, fill: Color) -> None:
    center, size = np.array([left + width / 2, y, 0]), np.array([width, _LINE - 6, 0])
    canvas.box(Boxes.at(center, size, np.zeros(())), fill, _BRANCH)
    canvas.text(text, left + width / 2, y, _LETTERS, _INK)


def _curve(canvas: Canvas, controls: list[complex], color: Color) -> None:
    """A cubic Bézier curve."""
    t = np.linspace(0, 1, 25)
    points = np.array(controls) @ np.array([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    line = np.column_stack([points.real, points.imag])
    canvas.lines(np.stack([line[:-1], line[1:]], axis=1), 1, color)
