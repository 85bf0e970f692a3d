"""A Blender material for each finish and colour."""

from dataclasses import dataclass

import bpy

from ..assets.mesh import Finish, Material
from . import patterns
from .datablocks import configure, readable
from .nodes import Graph, Socket, linear

_COLOR_NODE = "Color"
_SHADE_MIDDLE, _SHADE_RIM = (5.5, 4.8, 3.7), (1.5, 1.05, 0.6)
_SHEEN = 0.028  # the white that even a matt surface reflects; without it, colours look garish


@dataclass(frozen=True)
class _Surface:
    roughness: float  # at 1 it has no highlight at all, which is quicker
    pattern: patterns.Pattern | None = None
    metallic: float = 0.0


_SURFACES: dict[Finish, _Surface] = {
    "paint": _Surface(0.42),
    "plaster": _Surface(1.0),
    "wood": _Surface(0.42, patterns.wood),
    "fabric": _Surface(1.0, patterns.mottled(90, 0.1, detail=1)),
    "leather": _Surface(0.42, patterns.mottled(14, 0.14)),
    "metal": _Surface(0.36, metallic=1.0),
    "chrome": _Surface(0.1, metallic=1.0),
    "plastic": _Surface(0.35),
    "rubber": _Surface(0.7),
    "ceramic": _Surface(0.1),
    "stone": _Surface(0.25, patterns.mottled(16, 0.16, detail=3)),
    "paper": _Surface(1.0),
    "leaf": _Surface(0.45, patterns.mottled(12, 0.3, detail=0)),
    "glass": _Surface(0.0),
    "mirror": _Surface(0.0, metallic=1.0),
    "screen": _Surface(0.14),
    "shade": _Surface(1.0),
    "planks": _Surface(0.36, patterns.planks),
    "tiles": _Surface(0.22, patterns.tiles),
    "carpet": _Surface(1.0, patterns.mottled(70, 0.18)),
    "concrete": _Surface(0.6, patterns.mottled(1.7, 0.17, detail=4)),
    "glow": _Surface(1.0),
    "rock": _Surface(1.0, patterns.mottled(3.3, 0.35, detail=4)),
    "masonry": _Surface(1.0, patterns.tiles),
    "bricks": _Surface(1.0, patterns.tiles),
    "water": _Surface(0.05, patterns.mottled(3, 0.15)),
}


class Palette:
    """One room's materials. Nodes are slow to make, so further colours of a finish are copies of the first."""

    def __init__(self) -> None:
        self._made: dict[tuple[Material, bool], bpy.types.Material] = {}
        self._first: dict[Finish, bpy.types.Material] = {}

    def get(self, description: Material, *, one_sided: bool = False) -> bpy.types.Material:
        """`one_sided` hides the backs of faces in the viewport."""
        if (description, one_sided) not in self._made:
            finish, color = description.finish, linear(description.color)
            material = self._first[finish].copy() if finish in self._first else _new_material(finish)
            self._first.setdefault(finish, material)
            material.name = readable(f"{finish} {description.color}")
            material.diffuse_color = (*color, 0.25 if finish == "glass" else 1.0)
            material.use_backface_culling = one_sided
            assert material.node_tree is not None
            configure(material.node_tree.nodes[_COLOR_NODE].outputs[0], default_value=(*color, 1.0))
            self._made[description, one_sided] = material
        return self._made[description, one_sided]


def _new_material(finish: Finish) -> bpy.types.Material:
    material = bpy.data.materials.new(finish)
    surface = _SURFACES[finish]
    configure(material, roughness=surface.roughness, metallic=surface.metallic)
    graph = Graph(material)
    color = graph.output("RGB", name=_COLOR_NODE)
    if finish == "glass":
        shader = _glass(graph, color)
        material.surface_render_method = "BLENDED"
    elif finish in ("shade", "glow"):
        shader = _shade(graph, color) if finish == "shade" else _glow(graph, color)
        configure(material.cycles, emission_sampling="NONE")  # the bulb does the lighting
    else:
        shader = _opaque(graph, color, surface)
    graph.node("OutputMaterial", {"Surface": shader})
    return material


def _opaque(graph: Graph, color: Socket, surface: _Surface) -> Socket:
    """Bounced light meets a plain matt surface of the same colour: quicker, and free of caustics."""
    plain = graph.output("BsdfDiffuse", {"Color": color})
    varied = surface.pattern(graph, color) if surface.pattern else color
    if surface.roughness == 1.0:
        seen = graph.output("BsdfDiffuse", {"Color": graph.mix(_SHEEN, varied, (1.0, 1.0, 1.0))})
    else:
        seen = graph.output(
            "BsdfPrincipled", {"Base Color": varied, "Roughness": surface.roughness, "Metallic": surface.metallic}
        )
    return graph.mix_shaders(graph.ray_is("Diffuse"), seen, plain)


def _glass(graph: Graph, color: Socket) -> Socket:
    """A thin pane that reflects but does not refract, so that shadow rays go straight through."""
    grazing = graph.node("LayerWeight").outputs["Facing"]
    reflected = graph.math("MULTIPLY_ADD", graph.math("POWER", grazing, 4.0), 0.7, 0.04)
    clear = graph.output("BsdfTransparent", {"Color": graph.mix(0.25, (1.0, 1.0, 1.0), color)})
    glossy = graph.output("BsdfAnisotropic", {"Roughness": 0.0})
    return graph.mix_shaders(graph.math("MULTIPLY", reflected, graph.ray_is("Camera")), clear, glossy)


def _shade(graph: Graph, color: Socket) -> Socket:
    """It glows, and is darker and warmer toward its outline, which sets it off from the wall that it lights."""
    grazing = graph.node("LayerWeight").outputs["Facing"]
    glow = graph.output("Emission", {"Color": graph.shaded(color, graph.mix(grazing, _SHADE_MIDDLE, _SHADE_RIM))})
    # Most of the bulb's light leaves upward and downward.
    steepness = graph.math("ABSOLUTE", graph.split(graph.node("NewGeometry").outputs["Incoming"])[2])
    passed = graph.output("BsdfTransparent", {"Color": graph.remap(steepness, (0.1, 0.7), (0.25, 0.9))})
    return graph.mix_shaders(graph.ray_is("Shadow"), glow, passed)


def _glow(graph: Graph, color: Socket) -> Socket:
    shine = graph.output("Emission", {"Color": color, "Strength": 2.0})
    return graph.mix_shaders(graph.ray_is("Shadow"), shine, graph.output("BsdfTransparent"))
