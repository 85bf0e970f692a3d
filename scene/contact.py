"""How boxes meet: the volume they share, the gaps to what holds them, and when moving ones collide. All broadcast."""

from typing import Any

import numpy as np

from .boxes import PLAY, Array, Boxes, footprint_penetration
from .floor import Floor

TOLERANCE = PLAY + 1e-9


def shared_volume(a: Boxes, b: Boxes) -> Array:
    """By Green's theorem: go round `b`'s outline, squeezed into `a`'s footprint."""
    x, y = a.to_local(*np.moveaxis(b.corners(), (-1, -2), (0, 1)))
    next_x, next_y = np.roll(x, -1, axis=0), np.roll(y, -1, axis=0)
    start, end = np.clip(x, -a.half_width, a.half_width), np.clip(next_x, -a.half_width, a.half_width)
    slope = (next_y - y) / np.where(np.abs(next_x - x) < 1e-12, np.inf, next_x - x)
    height = _mean_clipped(y + (start - x) * slope, y + (end - x) * slope, a.half_depth)
    area = np.abs(((end - start) * height).sum(axis=0))
    return area * np.maximum(np.minimum(a.top, b.top) - np.maximum(a.bottom, b.bottom), 0)


def _mean_clipped(start: Array, end: Array, limit: Array) -> Array:
    """The mean of a ramp from `start` to `end`, clipped to ±`limit`."""
    low, high = np.clip(start, -limit, limit), np.clip(end, -limit, limit)
    integral = high * (end - high / 2) - low * (start - low / 2)
    level = np.abs(end - start) < 1e-7
    return np.where(level, low, integral / np.where(level, 1, end - start))


def reach_outside(floor: Floor, boxes: Boxes) -> Array:
    """The farthest that each footprint reaches past the walls; 0 or less within them."""
    if floor.is_convex:
        cos, sin = floor.facing(boxes)
        out = floor.wall_coordinates(boxes.x, boxes.y)[1]
        reach = boxes.half_width[..., None] * np.abs(sin) + boxes.half_depth[..., None] * np.abs(cos)
        return (reach - out).max(axis=-1)
    corners = boxes.corners()
    return np.maximum(-floor.clearance(corners[..., 0], corners[..., 1]).min(axis=-1), -floor.gaps(boxes).min(axis=-1))


def gap_to_top(box: Boxes, other: Boxes) -> Array:
    """From the middle of `box`'s bottom to `other`'s top."""
    return np.hypot(other.distance_to(box.x, box.y), box.bottom - other.top)


def gap_to_side(box: Boxes, other: Boxes) -> Array:
    """From `box`'s back to the side of `other` that is behind it; inf where `other` is not behind it."""
    across, behind = box.to_local(other.x, other.y)
    cos, sin = np.abs(box.cos * other.cos + box.sin * other.sin), np.abs(box.cos * other.sin - box.sin * other.cos)
    in_line = np.abs(across) < box.half_width + other.half_width * cos + other.half_depth * sin - 1e-9
    in_line &= (np.abs(box.z - other.z) < box.half_height + other.half_height - 1e-9) & (behind > box.half_depth)
    gap = np.abs(footprint_penetration(box.grown(front=-2 * box.half_depth), other))
    return np.where(in_line, gap, np.inf)


def gap_to_holder(box: Boxes, holder: Boxes) -> Array:
    """How far `box` is from resting on, in or against `holder`."""
    outside = np.maximum(np.maximum(holder.bottom - box.bottom, box.bottom - holder.top), 0)
    resting = np.maximum(holder.distance_to(box.x, box.y), outside)
    u, v = holder.to_local(*box.to_world(0.0, box.half_depth))
    to_side = np.abs(np.maximum(np.abs(u) - holder.half_width, np.abs(v) - holder.half_depth))
    return np.where((box.bottom < holder.top) & (holder.bottom < box.top), np.minimum(resting, to_side), resting)


def is_tucked(seat: Boxes, table: Boxes, backless: Any) -> Array:
    """Whether a seat reaches under a table by no more than two thirds of its depth, and any back stays out."""
    depth, tuckable = footprint_penetration(seat, table), 4 / 3 * seat.half_depth
    too_far = np.where(backless, depth - tuckable, footprint_penetration(seat.grown(front=-tuckable), table))
    return (depth > 0) & (too_far <= TOLERANCE)


def collision_times(a: Boxes, b: Boxes, velocity: tuple[Any, Any, Any]) -> tuple[Array, Array]:
    """When `a`, sliding at `velocity`, first and last overlaps `b`. Where it never does, first is not before last."""
    vx, vy, vz = velocity
    dx, dy = b.x - a.x, b.y - a.y
    cos, sin = np.abs(a.cos * b.cos + a.sin * b.sin), np.abs(a.cos * b.sin - a.sin * b.cos)
    first, last = _slab_times(b.z - a.z, vz, a.half_height + b.half_height)
    for own, other in ((a, b), (b, a)):
        across = own.half_width + other.half_width * cos + other.half_depth * sin
        ahead = own.half_depth + other.half_width * sin + other.half_depth * cos
        for x, y, reach in ((own.cos, own.sin, across), (-own.sin, own.cos, ahead)):
            enter, leave = _slab_times(dx * x + dy * y, vx * x + vy * y, reach)
            first, last = np.maximum(first, enter), np.minimum(last, leave)
    return first, last


def _slab_times(distance: Array, speed: Array, reach: Array) -> tuple[Array, Array]:
    still = np.abs(speed) < 1e-6
    speed = np.where(still, 1.0, speed)
    middle = distance / speed
    half = np.where(still, np.where(reach - np.abs(distance) > TOLERANCE, np.inf, -np.inf), reach / np.abs(speed))
    return middle - half, middle + half
