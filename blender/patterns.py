"""Procedural patterns that fill space, in metres in the object's own frame. Each varies a base colour."""

from collections.abc import Callable
from typing import NamedTuple

from .formulas import Number, noise, parts_of
from .nodes import Graph, Socket, Value

GRAIN = "grain"  # a mesh's attribute: added to a point's position, it gives x along the part that the point is on

_CREAM = (0.74, 0.7, 0.62)


class Texture(NamedTuple):
    color: Socket
    height: Number | None = None  # in metres. Cycles works it out three times, so it must be cheap
    roughness: Number | None = None  # a factor


Pattern = Callable[[Graph, Socket], Texture]


def position(graph: Graph) -> Socket:
    return graph.node("TexCoord").outputs["Object"]


def mottled(scale: float, contrast: float, detail: float = 2.0, relief: float = 0.0) -> Pattern:
    """Blotches, `scale` to the metre, which stand `relief` metres high."""

    def pattern(graph: Graph, color: Socket) -> Texture:
        blotches = noise(graph, position(graph), scale, detail)
        tone = blotches.remap((0.25, 0.75), (1 - contrast, 1 + contrast))
        return Texture(tone.shade(color), blotches * relief if relief else None, tone)

    return pattern


def wood(graph: Graph, color: Socket) -> Texture:
    return Texture(grained(graph, color, _along_part(graph), "3D"))


def grained(graph: Graph, color: Socket, place: Socket, dimensions: str) -> Socket:
    """Growth rings, which are the contours of a noise drawn out along x, and fine pores."""
    figure = noise(graph, graph.vector("MULTIPLY", place, (0.55, 6.5, 6.5)), 1.0, 0.0, dimensions)
    pores = noise(graph, graph.vector("MULTIPLY", place, (4.0, 120.0, 120.0)), 1.0, 0.0, dimensions)
    rings = figure.times_plus(13.0, pores * 0.5) % 1.0
    tone = (rings * rings).times_plus(-0.24, pores.times_plus(0.34, figure.times_plus(0.5, 0.66)))
    return tone.shade(color)


def staves(graph: Graph, color: Socket) -> Texture:
    """A worktop glued up from narrow strips."""
    place = _unbroken(graph)
    x, y, _ = parts_of(graph, place)
    row = (y / 0.043).floor().hashed()
    stave = row.times_plus(40.0, x * 1.8).floor().hashed().remap((0, 1), (0.8, 1.16))
    pores = noise(graph, graph.vector("MULTIPLY", place, (4.0, 90.0, 90.0)), 1.0)
    return Texture((stave * pores.times_plus(0.4, 0.8)).shade(color))


def speckled(graph: Graph, color: Socket) -> Texture:
    """Granite or quartz."""
    flecks = noise(graph, _unbroken(graph), 55.0, 2.0)
    return Texture(flecks.remap((0.58, 0.72), (0, 0.5)).pick(flecks.times_plus(0.7, 0.62).shade(color), _CREAM))


def marble(graph: Graph, color: Socket) -> Texture:
    return Texture(veined(graph, color, _unbroken(graph)))


def veined(graph: Graph, color: Socket, place: Socket) -> Socket:
    nearness = abs(noise(graph, place, 1.5, 4.0) - 0.5).remap((0, 0.07), (1, 0))
    return (nearness.apply("POWER", 4.0) * 0.42).pick(color, (0.24, 0.235, 0.23))


def cloth(graph: Graph, color: Socket) -> Texture:
    """Flecked yarn and soft creases. Fibres catch the light, so it is paler where it turns away."""
    place = position(graph)
    yarn = noise(graph, place, 130.0, 1.0).remap((0.2, 0.8), (0.82, 1.18))
    creases = noise(graph, graph.vector("MULTIPLY", place, (9.0, 6.0, 5.0)), 1.0, 1.0)
    grazing = Number(graph, graph.node("LayerWeight").outputs["Facing"])
    return Texture((grazing * grazing * 0.14).pick(yarn.shade(color), _CREAM), creases * 0.016)


def striped(graph: Graph, color: Socket) -> Texture:
    x, _, _ = parts_of(graph, position(graph))
    return cloth(graph, x.zigzag(0.045).remap((0.011, 0.014), (0, 0.8)).pick(color, _CREAM))


def plaid(graph: Graph, color: Socket) -> Texture:
    x, y, z = parts_of(graph, position(graph))
    bands = (x.zigzag(0.11) > 0.034) + ((y + z).zigzag(0.11) > 0.034)
    return cloth(graph, (bands * 0.2).pick(color, _CREAM))


def pile(graph: Graph, color: Socket) -> Texture:
    """Tufts, and patches where the pile lies another way."""
    place = position(graph)
    tufts, wear = noise(graph, place, 85.0, 1.0), noise(graph, place, 4.5, 3.0)
    return Texture(tufts.times_plus(1.0, 0.48).shade(wear.remap((0.4, 0.8), (0, 0.13)).pick(color, _CREAM)))


def wicker(graph: Graph, color: Socket) -> Texture:
    x, y, z = parts_of(graph, position(graph))
    weave = ((x + y) * 170.0).apply("SINE") * (z * 300.0 + 1.0).apply("SINE")
    return Texture(weave.times_plus(0.3, 0.9).shade(color), weave * 0.001)


def oil_paint(graph: Graph, color: Socket) -> Texture:
    """Broad strokes that lighten, darken and shift the hue."""
    inputs: dict[str, Value] = {"Vector": graph.vector("MULTIPLY", _along_part(graph), (5.0, 13.0, 13.0)), "Scale": 1.0}
    strokes = graph.node("TexNoise", {**inputs, "Detail": 4.0, "Roughness": 0.7, "Distortion": 0.8})
    tinted = graph.mix(0.55, color, strokes.outputs[1], "OVERLAY")
    return Texture(Number(graph, strokes.outputs[0]).remap((0.3, 0.7), (0.7, 1.25)).shade(tinted))


def abstract(graph: Graph, color: Socket) -> Texture:
    """A whole painting: washes of the colour, of cream and of ochre, each canvas its own."""
    inputs: dict[str, Value] = {"Vector": graph.vector("MULTIPLY", _along_part(graph), (1.3, 2.6, 2.6)), "Scale": 1.0}
    washes = graph.node("TexNoise", {**inputs, "Detail": 6.0, "Roughness": 0.62, "Distortion": 1.1})
    first, second, _ = parts_of(graph, washes.outputs[1])
    wash = first.remap((0.42, 0.56)).pick(first.remap((0.3, 0.45), (0.15, 1.2)).shade(color), _CREAM)
    return Texture(second.remap((0.55, 0.6), (0, 0.85)).pick(wash, (0.45, 0.24, 0.08)))


def grass(graph: Graph, color: Socket) -> Texture:
    place = position(graph)
    blades, drifts = noise(graph, place, 28.0, 3.0), noise(graph, place, 0.55, 4.0, "2D")
    dry = graph.shaded(color, (1.7, 1.3, 0.9))
    return Texture(blades.remap((0.3, 0.7), (0.5, 1.4)).shade(drifts.remap((0.4, 0.7)).pick(color, dry)))


def sand(graph: Graph, color: Socket) -> Texture:
    """Rippled by the wind. Snow too."""
    place = position(graph)
    drifts = noise(graph, graph.vector("MULTIPLY", place, (1.3, 3.4, 1.0)), 1.0, 2.0, "2D")
    grains = noise(graph, place, 60.0, 1.0)
    return Texture(grains.times_plus(0.3, drifts.times_plus(0.25, 0.72)).shade(color), drifts * 0.09)


def earth(graph: Graph, color: Socket) -> Texture:
    place = position(graph)
    stones, damp = noise(graph, place, 32.0, 1.0), noise(graph, place, 0.9, 4.0)
    return Texture(stones.times_plus(0.9, damp.times_plus(1.0, 0.05)).shade(color), stones * 0.012)


def _along_part(graph: Graph) -> Socket:
    return graph.vector("ADD", position(graph), graph.node("Attribute", attribute_name=GRAIN).outputs["Vector"])


def _unbroken(graph: Graph) -> Socket:
    """The world's position along the object's axes, so that a pattern runs on through a row of units."""
    place = graph.node("NewGeometry").outputs["Position"]
    return graph.output("VectorTransform", {0: place}, vector_type="VECTOR", convert_from="WORLD", convert_to="OBJECT")
