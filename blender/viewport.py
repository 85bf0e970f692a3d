"""Showing a room in the 3D view."""

import math

import bpy
import numpy as np
from mathutils import Euler

from .workspace import placed_space


def look_into(room: bpy.types.Collection, space: bpy.types.Space | None) -> None:
    """Frame the room from above, and hide the backs of faces, so that the near walls are out of the way."""
    if not isinstance(space, bpy.types.SpaceView3D) or not (view := space.region_3d):
        return
    space.shading.show_backface_culling = True
    if view.view_perspective == "CAMERA":  # moving this view could move the user's camera
        return
    corners = placed_space(room)
    low, high = corners.min(axis=0), corners.max(axis=0)
    view.view_location = ((low + high) / 2).tolist()
    view.view_distance = 1.9 * float(np.linalg.norm(high - low))
    view.view_rotation = Euler((math.radians(55), 0, view.view_rotation.to_euler().z)).to_quaternion()
