"""A room's own lights. Their power follows its size, so that any room is bright enough at an exposure of 0."""

import math
import random
from collections.abc import Sequence
from typing import Any

import bpy
import numpy as np
from mathutils import Vector

from ..assets.mesh import Bulb
from ..scene import Scene
from ..scene.floor import Floor
from .datablocks import configure, readable
from .nodes import linear
from .standpoints import floor_samples
from .walls import Hole, Wall

BULB = "scenewright_bulb"  # marks a light that belongs to the lamp that is its parent

_WATTS_PER_SQUARE_METRE = 2.8  # of walls, floor and ceiling
_MOST_WATTS_PER_LUMEN = 0.09  # a lone bedside lamp must not light a hall
_MOST_WINDOW_WATTS = 110.0  # to the square metre
_SHADE_ALLOWANCE = 1.4  # for what lampshades absorb
_MOST_LIGHTS = 128  # of each kind; further lamps only glow
_WARM, _DAYLIGHT, _SUNLIGHT = (1.0, 0.89, 0.76), (0.92, 0.96, 1.0), (1.0, 0.93, 0.82)
_SUN_DISTANCE, _SUN_IRRADIANCE, _SUNNY_SHARE = 12.0, 14.0, 0.6

Lamp = tuple[bpy.types.Object, Bulb]


def add_lights(scene: Scene, walls: Sequence[Wall], lamps: Sequence[Lamp]) -> list[bpy.types.Object]:
    """New lights, in the document's frame unless they have a lamp as their parent."""
    floor = Floor(scene.floor)
    chance = random.Random(f"{scene.seed} {scene.room_type}")
    lamps = sorted(lamps, key=lambda lamp: -lamp[1].lumens)[:_MOST_LIGHTS]
    lumens = sum(bulb.lumens for _, bulb in lamps)
    if scene.outdoor:
        sun = _light("Sun", "SUN", (0, 0, 10), energy=7.0, color=_SUNLIGHT, angle=0.03)
        sun.rotation_euler = (chance.uniform(0.6, 1.0), 0, chance.uniform(-1.2, 1.2))
        return [sun, *(_bulb(lamp, bulb, 0.02 * bulb.lumens) for lamp, bulb in lamps)]

    needed = _WATTS_PER_SQUARE_METRE * (2 * floor.area + float(floor.lengths.sum()) * scene.wall_height)
    windows = [(wall, hole) for wall in walls for hole in wall.holes if hole.opening.category == "window"]
    windows = sorted(windows, key=lambda window: -_area(window[1]))[:_MOST_LIGHTS]
    glazing = sum(_area(hole) for _, hole in windows)
    daylight = min(needed * (0.8 if lamps else 1.0), _MOST_WINDOW_WATTS * glazing)
    lamplight = min(needed - daylight * 0.8, _MOST_WATTS_PER_LUMEN * lumens)
    lights = [_window_light(wall, hole, daylight * _area(hole) / glazing) for wall, hole in windows]
    # Small lamps get less than their share, or they would burn out the wall beside them.
    shares = np.array([bulb.lumens for _, bulb in lamps]) ** 1.4 + 1e-9
    shares *= _SHADE_ALLOWANCE * lamplight / (shares.sum() or 1)
    lights += [_bulb(*lamp, watts) for lamp, watts in zip(lamps, shares, strict=True)]
    if windows and chance.random() < _SUNNY_SHARE:
        lights.append(_sunbeam(*windows[0], chance))
    if (lacking := needed - daylight - lamplight) > 0.5 * needed:
        lights += _fill_lights(floor, scene.wall_height, lacking)
    return lights


def _area(hole: Hole) -> float:
    return (hole.right - hole.left) * (hole.top - hole.bottom)


def _light(name: str, kind: Any, location: Sequence[float], **settings: Any) -> bpy.types.Object:
    data = bpy.data.lights.new(readable(name), kind)
    configure(data, **settings)
    light = bpy.data.objects.new(data.name, data)
    configure(light, location=location, visible_camera=False)
    return light


def _bulb(lamp: bpy.types.Object, bulb: Bulb, watts: float) -> bpy.types.Object:
    color = linear(bulb.color) if bulb.color else _WARM
    light = _light(f"{lamp.name} bulb", "POINT", bulb.position, energy=watts, color=color, shadow_soft_size=bulb.radius)
    light.parent = lamp
    light[BULB] = True
    return light


def _outside(wall: Wall, hole: Hole) -> Vector:
    """The middle of the hole, on the far side of the wall."""
    x, y = wall.to_world((hole.left + hole.right) / 2, -wall.thickness - 0.01)
    return Vector((x, y, (hole.bottom + hole.top) / 2))


def _window_light(wall: Wall, hole: Hole, watts: float) -> bpy.types.Object:
    """The sky as an area light, which has far less noise than a world seen through a hole."""
    shape = {"shape": "RECTANGLE", "size": hole.right - hole.left, "size_y": hole.top - hole.bottom}
    light = _light("Daylight", "AREA", _outside(wall, hole)[:], energy=watts, color=_DAYLIGHT, **shape)
    light.rotation_euler = (math.pi / 2, 0, wall.angle)
    return light


def _sunbeam(wall: Wall, hole: Hole, chance: random.Random) -> bpy.types.Object:
    """A distant spot on one window. A sun lamp would also light everything else in the user's file."""
    bearing, elevation = wall.angle - math.pi / 2 + chance.uniform(-0.7, 0.7), chance.uniform(0.5, 0.8)
    toward_sun = Vector((math.cos(bearing), math.sin(bearing), math.tan(elevation))).normalized()
    radius = math.hypot(hole.right - hole.left, hole.top - hole.bottom) / 2
    light = _light(
        "Sunbeam",
        "SPOT",
        (_outside(wall, hole) + toward_sun * _SUN_DISTANCE)[:],
        energy=_SUN_IRRADIANCE * 4 * math.pi * _SUN_DISTANCE**2,
        color=_SUNLIGHT,
        spot_size=2 * math.atan(1.2 * radius / _SUN_DISTANCE),
        shadow_soft_size=0.1,
    )
    light.rotation_euler = toward_sun.to_track_quat("Z", "Y").to_euler()
    return light


def _fill_lights(floor: Floor, height: float, watts: float) -> list[bpy.types.Object]:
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
        lights.append(_light("Fill light", "POINT", (x[index], y[index], 0.75 * height), **settings))
        lights[-1].visible_glossy = False
    return lights
