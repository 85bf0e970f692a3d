"""The labelled top view."""

import numpy as np

from . import vocabulary
from .boxes import Array, Boxes
from .canvas import Canvas, Color, text_width
from .document import Scene, SceneObject
from .floor import Floor
from .heat_map import HeatMap, heat_colors
from .surfaces import is_round

_PAPER, _FLOOR, _INK, _FAINT = (255, 255, 255), (246, 242, 234), (45, 45, 50), (150, 145, 140)
_OTHER: Color = (226, 222, 240)
_FILLS: dict[str, Color] = {
    **dict.fromkeys(vocabulary.SEATS_AND_BEDS, (176, 203, 226)),
    **dict.fromkeys(vocabulary.TABLES, (232, 201, 156)),
    **dict.fromkeys(vocabulary.STORAGE, (211, 186, 166)),
    **dict.fromkeys(vocabulary.FIXTURES, (186, 218, 212)),
    **dict.fromkeys(vocabulary.EQUIPMENT, (200, 202, 208)),
    **dict.fromkeys(vocabulary.LAMPS, (253, 232, 150)),
    "rug": (238, 222, 212),
    "plant": (168, 208, 156),
    "window": (150, 205, 240),
    "door": _PAPER,
}
_OVAL = {"floor_lamp", "table_lamp", "plant", "vase", "cup", "bowl", "plate", "bottle", "pot", "jar", "exercise_ball"}
_MARGIN, _WALL, _LABEL = 48, 9, 8  # pixels
_OVERHEAD = 1.3  # what starts higher is drawn as an outline, so that it hides nothing


def draw_plan(
    scene: Scene, longest_side: int = 800, heat: HeatMap | None = None, *, title: str = "", labels: bool = True
) -> Array:
    """The plan as 8-bit colour `[H, W, 3]`, with +x to the right and +y up, and any `heat` laid over it."""
    floor = Floor(scene.floor)
    extent = floor.high - floor.low
    scale = (longest_side - 2 * _MARGIN) / extent.max()
    width, height = np.maximum(extent * scale + 2 * _MARGIN, (longest_side / 2, 0)).astype(int)
    shift = np.array([width, height - 16]) / 2 - (floor.low + floor.high) / 2 * scale
    canvas = Canvas(width, height, _PAPER)
    _draw_shell(canvas, Floor(floor.corners * scale + shift), walls=not scene.outdoor)

    objects = sorted(scene.objects, key=lambda item: (item.category != "rug", item.bottom, item.top))
    rows = np.array([(*item.center, *item.size) for item in objects]).reshape(-1, 6) * scale
    boxes = Boxes.at(rows[:, :3] + np.append(shift, 0), rows[:, 3:], np.array([item.yaw for item in objects]))
    for index, item in enumerate(objects):
        _draw_object(canvas, item, boxes.pick(index))
    if heat:
        x, y = (
            (np.arange(width)[None, :] + 0.5 - shift[0]) / scale,
            (np.arange(height)[:, None] + 0.5 - shift[1]) / scale,
        )
        values = heat.at(x, y) * floor.contains(x, y)
        canvas.wash(heat_colors(values), np.minimum(2.5 * values, 0.8))
    if labels:
        _draw_labels(canvas, objects, boxes)
    title = title or f"{scene.name[:40]}   {extent[0]:.1f} × {extent[1]:.1f} m"  # noqa: RUF001
    canvas.text(title, width / 2, height - 22, int(np.clip(width / text_width(title, 1), 5, 12)), _INK)
    return canvas.image()


def _draw_shell(canvas: Canvas, floor: Floor, *, walls: bool) -> None:
    height, width = canvas.pixels.shape[:2]
    edges = np.stack([floor.corners, np.roll(floor.corners, -1, axis=0)], axis=1)
    # Walls are drawn across the outline, and the floor then covers their inner half.
    canvas.lines(edges, 2 * _WALL if walls else 2, _INK)
    canvas.fill(floor.contains(np.arange(width)[None, :] + 0.5, np.arange(height)[:, None] + 0.5), _FLOOR)


def _draw_object(canvas: Canvas, item: SceneObject, box: Boxes) -> None:
    fill = _FILLS.get(item.category, _OTHER)
    if item.category in vocabulary.OPENINGS:
        canvas.box(box.grown(back=_WALL), fill, _INK)
        if item.category == "door" and item.size[0] < 1.3:
            turn, leaf = np.linspace(0, np.pi / 2, 13), 2 * box.half_width
            u, v = np.append(leaf * np.cos(turn), 0) - box.half_width, np.append(-leaf * np.sin(turn), 0)
            swing = np.column_stack(box.to_world(u, v - box.half_depth))
            canvas.lines(np.stack([swing[:-1], swing[1:]], axis=1), 1, _FAINT)
        return
    overhead = item.support == "ceiling" or (item.support == "wall" and item.bottom > _OVERHEAD and item.size[1] > 0.15)
    oval = item.category in _OVAL or (
        item.size[0] == item.size[1] and (is_round(item.name) or item.support == "ceiling")
    )
    canvas.box(box, None if overhead else fill, _FAINT if overhead or item.category == "rug" else _INK, oval=oval)
    if item.support == "floor" and not oval and item.category != "rug":
        tick = min(5.0, float(box.half_width), float(box.half_depth))
        front = np.column_stack(box.to_world(np.array([-tick, 0, tick]), np.array([tick, 0, tick]) - box.half_depth))
        canvas.lines(np.stack([front[:-1], front[1:]], axis=1), 1.2, _INK)


def _draw_labels(canvas: Canvas, objects: list[SceneObject], boxes: Boxes) -> None:
    """Name furniture first, then smaller things where there is still room."""
    taken = np.zeros(canvas.pixels.shape[:2], dtype=bool)
    areas = boxes.half_width * boxes.half_depth
    main = [item.support == "floor" and item.category != "rug" for item in objects]
    for index in sorted(range(len(objects)), key=lambda i: (not main[i], -areas[i])):
        item, box = objects[index], boxes.pick(index)
        across, up = np.ptp(box.corners(), axis=0)
        label = item.category.replace("_", " ")[:30]
        upright = across >= 0.8 * up or text_width(label, _LABEL) < across
        lines = label.split(maxsplit=1) if text_width(label, _LABEL) > max(across, up) + 8 else [label]
        half = np.array([max(text_width(line, _LABEL) for line in lines), len(lines) * (_LABEL + 4)]) / 2
        half = half if upright else half[::-1]
        # A thing on the wall is too thin to write on, so its name goes in front of it.
        forward = box.half_depth + _LABEL if box.half_depth < _LABEL and item.support == "wall" else 0
        x, y = box.to_world(0, 0.8 * box.half_depth if item.category == "rug" else -forward)
        area = np.s_[
            max(int(y - half[1]), 0) : max(int(y + half[1]), 0), max(int(x - half[0]), 0) : max(int(x + half[0]), 0)
        ]
        if taken[area].any() or (not main[index] and max(across, up) < max(half) * 1.2):
            continue
        taken[area] = True
        for number, line in enumerate(lines):
            offset = (number - (len(lines) - 1) / 2) * (_LABEL + 4)
            at_x, at_y = (x, y - offset) if upright else (x + offset, y)
            canvas.text(
                line, float(at_x), float(at_y), _LABEL, _INK if main[index] else (105, 100, 100), upright=upright
            )
