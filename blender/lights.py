"""A room's own lights. Their power follows its size, so that any room is bright enough at an exposure of 0."""

import math
import random
from collections.abc import Sequence
from typing import Any, NamedTuple

import bpy
import numpy as np
from mathutils import Vector

from ..assets.mesh import Bulb
from ..scene import Scene
from ..scene.floor import Floor
from ..scene.look import Light, light_of, look_dice
from ..scene.vocabulary import LAMPS
from . import labels
from .datablocks import configure, readable
from .materials import UNLIT
from .nodes import Color, linear
from .standpoints import floor_samples
from .walls import Hole, Wall

BULB = "scenewright_bulb"  # marks a light that belongs to the lamp that is its parent

_WATTS_PER_SQUARE_METRE = 2.8  # of walls, floor and ceiling
_MOST_WATTS_PER_LUMEN = 0.09  # a lone bedside lamp must not light a hall
_MOST_WATTS_BY_A_WALL = 30.0  # more would burn the wall white
_MOST_WINDOW_WATTS = 260.0  # to the square metre
_SHADE_ALLOWANCE = 1.4  # for what lampshades absorb
_MOST_LIGHTS = 128  # of each kind; further lamps only glow
_SUN_DISTANCE = 12.0
_BEHIND_GLASS = 0.06

Lamp = tuple[bpy.types.Object, Bulb]
Window = tuple[Wall, Hole]


class _Hour(NamedTuple):
    sky: Color
    from_windows: float  # the share of the room's light
    from_lamps: float  # the least share
    lamp: Color
    evenness: float  # the lower, the more of the lamplight comes from small lamps
    sun: Color  # or moon
    elevation: tuple[float, float]
    sunbeam: float  # its irradiance through a window
    in_the_open: float


_HOURS: dict[Light, _Hour] = {
    "day": _Hour((0.93, 0.97, 1.0), 1.05, 0.0, (1.0, 0.9, 0.78), 1.4, (1.0, 0.92, 0.8), (0.45, 0.8), 20.0, 9.0),
    "evening": _Hour((0.95, 0.85, 0.9), 0.26, 0.4, (1.0, 0.7, 0.43), 0.75, (1.0, 0.58, 0.27), (0.12, 0.26), 11.0, 8.0),
    "night": _Hour((0.4, 0.55, 1.0), 0.0, 0.7, (1.0, 0.72, 0.46), 0.9, (0.55, 0.7, 1.0), (0.5, 0.9), 0.0, 0.8),
}


def add_lights(scene: Scene, walls: Sequence[Wall], lamps: Sequence[Lamp]) -> list[bpy.types.Object]:
    """New lights, in the document's frame unless they have a lamp as their parent."""
    hour, chance = _HOURS[light_of(scene)], look_dice(scene, "sun")
    lamps = sorted(lamps, key=lambda lamp: -lamp[1].lumens)
    if scene.outdoor:
        sun = _light("Sun", "SUN", (0, 0, 10), energy=hour.in_the_open, color=hour.sun, angle=0.02)
        sun.rotation_euler = (math.pi / 2 - chance.uniform(*hour.elevation), 0, chance.uniform(-1.2, 1.2))
        watts = 0.25 if hour.from_lamps else 0.02  # a fire must stand out from the moon
        return [sun, *(_bulb(lamp, bulb, watts * bulb.lumens, hour) for lamp, bulb in lamps[:_MOST_LIGHTS])]

    floor = Floor(scene.floor)
    needed = _WATTS_PER_SQUARE_METRE * (2 * floor.area + float(floor.lengths.sum()) * scene.wall_height)
    windows = [(wall, hole) for wall in walls for hole in wall.holes if hole.opening.category == "window"]
    windows = sorted(windows, key=lambda window: -_area(window[1]))[: _MOST_LIGHTS if hour.from_windows else 0]
    glazing = sum(_area(hole) for _, hole in windows)
    daylight = hour.from_windows * min(needed, _MOST_WINDOW_WATTS * glazing)
    lights = [_window_light(wall, hole, daylight * _area(hole) / glazing, hour) for wall, hole in windows]
    if windows and (hour.from_lamps or chance.random() < 0.8):
        lights.append(_sunbeam([window for window in windows if window[0] is windows[0][0]], hour, chance))

    wanted = hour.from_lamps * needed if hour.from_lamps and windows else max(0.9 * needed - daylight, 0)
    if windows and _share_out_of_sight(floor, windows) > 0.1:  # daylight hardly goes round a corner
        wanted = max(wanted, 0.3 * needed)
    if wanted < 0.15 * needed:  # the sun is enough, but a flame or a sign burns on
        lamps = _switch_off(lamps)
        wanted = min(0.15 * needed, 0.02 * sum(bulb.lumens for _, bulb in lamps))
    lamps = lamps[:_MOST_LIGHTS]
    lumens = np.array([bulb.lumens for _, bulb in lamps])
    lamplight = min(wanted, _MOST_WATTS_PER_LUMEN * float(lumens.sum()))
    shares = lumens**hour.evenness + 1e-9
    watts_each = np.minimum(shares * lamplight / (shares.sum() or 1), _MOST_WATTS_PER_LUMEN * lumens)
    beside_walls = [lamp.get(labels.CATEGORY) in ("floor_lamp", "table_lamp", "wall_lamp") for lamp, _ in lamps]
    watts_each = np.where(beside_walls, np.minimum(watts_each, _MOST_WATTS_BY_A_WALL), watts_each)
    lights += [_bulb(*lamp, _SHADE_ALLOWANCE * watts, hour) for lamp, watts in zip(lamps, watts_each, strict=True)]
    if (lacking := wanted - float(watts_each.sum())) > 0.4 * needed:
        lights += _fill_lights(floor, scene.wall_height, lacking, hour)
    return lights


def light_inputs(scene: Scene, walls: Sequence[Wall]) -> object:
    """All that `add_lights` goes by, but for the lamps."""
    holes = [
        (wall.start, wall.thickness, hole.opening.category, hole.left, hole.right, hole.bottom, hole.top)
        for wall in walls
        for hole in wall.holes
    ]
    return scene.floor, scene.wall_height, scene.outdoor, light_of(scene), look_dice(scene, "sun").random(), holes


def _share_out_of_sight(floor: Floor, windows: Sequence[Window]) -> float:
    """Of the floor, from which walls hide every window."""
    points = floor_samples(floor, 100)
    seen = np.zeros(len(points), dtype=bool)
    for wall, hole in windows:
        toward = np.array(wall.to_world((hole.left + hole.right) / 2, 0.05)) - points
        distance = np.hypot(*toward.T) + 1e-9
        seen |= floor.ray(*points.T, *(toward.T / distance))[0] >= distance
    return float(1 - seen.mean())


def _switch_off(lamps: Sequence[Lamp]) -> list[Lamp]:
    """Put out the household lamps, and return the rest."""
    for lamp, bulb in lamps:
        if not bulb.color and lamp.get(labels.CATEGORY) in LAMPS:
            lamp[UNLIT] = 1.0
    return [(lamp, bulb) for lamp, bulb in lamps if not lamp.get(UNLIT)]


def _area(hole: Hole) -> float:
    return (hole.right - hole.left) * (hole.top - hole.bottom)


def _light(name: str, kind: Any, location: Sequence[float], **settings: Any) -> bpy.types.Object:
    data = bpy.data.lights.new(readable(name), kind)
    configure(data, **settings)
    light = bpy.data.objects.new(data.name, data)
    configure(light, location=location, visible_camera=False)
    return light


def _bulb(lamp: bpy.types.Object, bulb: Bulb, watts: float, hour: _Hour) -> bpy.types.Object:
    color = linear(bulb.color) if bulb.color else hour.lamp
    light = _light(f"{lamp.name} bulb", "POINT", bulb.position, energy=watts, color=color, shadow_soft_size=bulb.radius)
    light.parent = lamp
    light[BULB] = True
    return light


def _middle(wall: Wall, hole: Hole, behind: float) -> Vector:
    """Of the hole, so far behind the wall's inner face."""
    x, y = wall.to_world((hole.left + hole.right) / 2, -behind)
    return Vector((x, y, (hole.bottom + hole.top) / 2))


def _window_light(wall: Wall, hole: Hole, watts: float, hour: _Hour) -> bpy.types.Object:
    """The sky as an area light, which has far less noise than a world seen through a hole."""
    shape = {"shape": "RECTANGLE", "size": hole.right - hole.left, "size_y": hole.top - hole.bottom}
    # Near the glass. From farther out it would light the reveal, and light that bounces off that is noise.
    place = _middle(wall, hole, min(wall.thickness, _BEHIND_GLASS))
    light = _light("Daylight", "AREA", place[:], energy=watts, color=hour.sky, **shape)
    light.rotation_euler = (math.pi / 2, 0, wall.angle)
    return light


def _sunbeam(windows: Sequence[Window], hour: _Hour, chance: random.Random) -> bpy.types.Object:
    """A distant spot on the windows of one wall. A sun lamp would also light everything else in the user's file."""
    wall, holes = windows[0][0], [hole for _, hole in windows]
    sides, levels = [x for h in holes for x in (h.left, h.right)], [z for h in holes for z in (h.bottom, h.top)]
    span = Hole(holes[0].opening, min(sides), max(sides), min(levels), max(levels))
    bearing, elevation = wall.angle - math.pi / 2 + chance.uniform(-0.7, 0.7), chance.uniform(*hour.elevation)
    toward_sun = Vector((math.cos(bearing), math.sin(bearing), math.tan(elevation))).normalized()
    radius = math.hypot(span.right - span.left, span.top - span.bottom) / 2
    distance = max(_SUN_DISTANCE, 6 * radius)
    light = _light(
        "Sunbeam",
        "SPOT",
        (_middle(wall, span, wall.thickness) + toward_sun * distance)[:],
        energy=hour.sunbeam * 4 * math.pi * distance**2,
        color=hour.sun,
        spot_size=2 * math.atan(1.3 * radius / distance),
        shadow_soft_size=0.007 * distance,
    )
    light.rotation_euler = toward_sun.to_track_quat("Z", "Y").to_euler()
    return light


def _fill_lights(floor: Floor, height: float, watts: float, hour: _Hour) -> list[bpy.types.Object]:
    """Unseen soft lights, spread over a room that has too few of its own."""
    x, y = floor_samples(floor, 400).T
    clearance = floor.clearance(x, y)
    spread, chosen = clearance, []
    for _ in range(min(max(round(floor.area / 12), 1), 16)):
        chosen.append(best := int(spread.argmax()))
        spread = np.minimum(spread, np.hypot(x - x[best], y - y[best]) / 2)
    lights = []
    for index in chosen:
        settings = {"energy": watts / len(chosen), "shadow_soft_size": min(0.1 * height, clearance[index] / 2)}
        lights.append(_light("Fill light", "POINT", (x[index], y[index], 0.75 * height), color=hour.lamp, **settings))
        lights[-1].visible_glossy = False
    return lights
