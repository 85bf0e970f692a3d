"""The outside: sky, trees and lawn to the eye, and an even light to everything else."""

import bpy

from .datablocks import configure
from .nodes import Graph, Socket

_AMBIENT = (0.9, 0.92, 0.95)  # about as bright as a lit wall, for which it stands in after the last bounce
_OPEN_SKY = (1.2, 1.4, 1.7)


def new_world(*, outdoor: bool, in_mirrors: bool) -> bpy.types.World:
    """EEVEE must not have the landscape `in_mirrors`: it would light the room with it, through the walls."""
    world = bpy.data.worlds.new("Outside")
    graph = Graph(world)
    seen = graph.output("Background", {"Color": _landscape(graph), "Strength": 1.8 if outdoor else 3.1})
    ambient = graph.output("Background", {"Color": _OPEN_SKY if outdoor else _AMBIENT})
    is_seen = graph.math("MAXIMUM", graph.ray_is("Camera"), graph.ray_is("Singular") if in_mirrors else 0.0)
    graph.node("OutputWorld", {"Surface": graph.mix_shaders(is_seen, ambient, seen)})
    configure(world.cycles, sampling_method="NONE")
    return world


def _landscape(graph: Graph) -> Socket:
    direction = graph.node("TexCoord").outputs["Generated"]
    rise = graph.split(direction)[2]
    sky = graph.mix(graph.remap(rise, (0.0, 0.45), (0, 1)), (0.8, 0.92, 1.0), (0.36, 0.62, 1.0))
    clouds = graph.noise(graph.vector("MULTIPLY", direction, (1.0, 1.0, 3.5)), 3.0, 3.0)
    sky = graph.mix(graph.remap(clouds, (0.5, 0.7), (0, 1)), sky, (1.15, 1.15, 1.15))
    leaves = graph.remap(graph.noise(direction, 30.0, 3.0), (0.35, 0.7), (0, 1))
    trees = graph.mix(leaves, (0.13, 0.19, 0.14), (0.4, 0.48, 0.27))
    land = graph.mix(graph.remap(rise, (-0.07, -0.09), (0, 1)), trees, (0.44, 0.52, 0.3))
    treetops = graph.remap(graph.noise(direction, 7.0, 5.0), (0.3, 0.7), (-0.01, 0.14))
    return graph.mix(graph.math("GREATER_THAN", rise, treetops), land, sky)
