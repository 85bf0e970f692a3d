"""The dials, panels and handles of machines."""

from ..materials import CHROME
from ..mesh import Material
from ..parts import box, cylinder, tube
from ..shape import Shape, Span


def dial(material: Material, radius: float, x: float, face: float, z: float) -> Shape:
    return cylinder(material, radius, (0, 0.018), bevel=0.003, sides=16).facing_front().at(x, face, z)


def plate(material: Material, x: Span, z: Span, face: float, proud: float = 0.002) -> Shape:
    """A window or a display, on a face that looks to the front."""
    return box(material, x, (face - proud, face + 0.002), z, bevel=0.001)


def bar_handle(start: tuple[float, float], end: tuple[float, float], face: float, out: float) -> Shape:
    """A handle between two `(x, z)` points."""
    path = [(start[0], face, start[1]), (start[0], out, start[1]), (end[0], out, end[1]), (end[0], face, end[1])]
    return tube(CHROME, path, 0.008, bend=0.012)
