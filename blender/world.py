"""The outside: sky, trees and lawn to the eye, and an even light to everything else."""

import bpy

from .datablocks import configure
from .nodes import Graph, Socket

_AMBIENT = (0.42, 0.42, 0.42)  # about as bright as a lit wall, for which it stands in after the last bounce
_OPEN_SKY = (0.55, 0.65, 0.8)


def new_world(*, outdoor: bool) -> bpy.types.World:
    world = bpy.data.worlds.new("Outside")
    graph = Graph(world)
    seen = graph.output("Background", {"Color": _landscape(graph), "Strength": 0.8 if outdoor else 1.7})
    ambient = graph.output("Background", {"Color": _OPEN_SKY if outdoor else _AMBIENT})
    is_seen = graph.math("MAXIMUM", graph.ray_is("Camera"), graph.ray_is("Singular"))
    graph.node("OutputWorld", {"Surface": graph.mix_shaders(is_seen, ambient, seen)})
    configure(world.cycles, sampling_method="NONE")
    return world


def _landscape(graph: Graph) -> Socket:
    direction = graph.node("TexCoord").outputs["Generated"]
    rise = graph.split(direction)[2]
    sky = graph.mix(graph.remap(rise, (0.0, 0.45), (0, 1)), (0.78, 0.88, 1.0), (0.3, 0.52, 1.0))
    clouds = graph.noise(graph.vector("MULTIPLY", direction, (1.0, 1.0, 3.5)), 3.0, 3.0)
    sky = graph.mix(graph.remap(clouds, (0.5, 0.7), (0, 1)), sky, (1.15, 1.15, 1.15))
    leaves = graph.remap(graph.noise(direction, 30.0, 3.0), (0.35, 0.7), (0, 1))
    trees = graph.mix(leaves, (0.09, 0.15, 0.08), (0.32, 0.42, 0.18))
    land = graph.mix(graph.remap(rise, (-0.07, -0.09), (0, 1)), trees, (0.36, 0.46, 0.2))
    treetops = graph.remap(graph.noise(direction, 7.0, 5.0), (0.3, 0.7), (-0.01, 0.14))
    return graph.mix(graph.math("GREATER_THAN", rise, treetops), land, sky)
