"""Procedural patterns that are laid on a face: boards, tiles, bricks and stones, each at its true size."""

import math

from .formulas import Number, noise, parts_of, vector_of
from .nodes import Color, Graph, Socket, Value
from .patterns import Pattern, Texture, grained, position, veined

_BOARD_WIDTH, _BOARD_LENGTH = 0.15, 1.6
_BLOCK_WIDTH, _BLOCK_RATIO = 0.09, 5  # of parquet
_GROUT, _MORTAR = (0.4, 0.385, 0.36), (0.33, 0.3, 0.26)


def planks(graph: Graph, color: Socket) -> Texture:
    """Boards with staggered ends, each of its own tone and grain."""
    along, across, _ = parts_of(graph, _flattened(graph))
    along = (across / _BOARD_WIDTH).floor().hashed().times_plus(_BOARD_LENGTH, along)
    tone, joint = _grid(graph, vector_of(along, across), _BOARD_LENGTH, _BOARD_WIDTH, joint=0.003)
    return _board(color, along, across, tone, joint)


def panelling(graph: Graph, color: Socket) -> Texture:
    """Upright boards."""
    across, along, _ = parts_of(graph, _flattened(graph))
    return _board(color, along, across, (across / 0.11).floor().hashed() * 0.6 + 0.2, across.zigzag(0.11) < 0.003)


def herringbone(graph: Graph, color: Socket) -> Texture:
    turned = graph.output("VectorRotate", {"Vector": _flattened(graph), "Angle": math.pi / 4}, rotation_type="Z_AXIS")
    x, y, _ = parts_of(graph, graph.vector("MULTIPLY", turned, (1 / _BLOCK_WIDTH,) * 3))
    # Each row of blocks starts one width further on than the last, and the blocks between them lie the other way.
    period, column, row = 2.0 * _BLOCK_RATIO, x.floor(), y.floor()
    lying = (x - row) % period < _BLOCK_RATIO
    along, across, _ = parts_of(graph, lying.pick(vector_of(y - column - 1.0, x, 0.0), vector_of(x - row, y, 0.0)))
    tone = across.floor().times_plus(7.31, (along / period).floor().times_plus(113.7, lying * 0.37)).hashed()
    joint = across.zigzag(1.0).apply("MINIMUM", along.zigzag(_BLOCK_RATIO)) < 0.014
    return _board(color, along * _BLOCK_WIDTH, across * _BLOCK_WIDTH, tone, joint)


def _board(color: Socket, along: Number, across: Number, tone: Number, joint: Number) -> Texture:
    board = (tone.times_plus(0.42, 0.78) * joint.times_plus(-0.62, 1.0)).shade(color)
    wood = grained(along.graph, board, vector_of(tone.times_plus(90.0, along), tone.times_plus(7.0, across)), "2D")
    return Texture(wood, roughness=tone.times_plus(0.3, joint + 0.85))


def tiles(graph: Graph, color: Socket) -> Texture:
    """Large and cloudy, like stone: square on floors and oblong on walls."""
    place = _flattened(graph)
    tone, joint = _grid(graph, place, 0.6, _is_level(graph).remap((0, 1), (0.3, 0.6)).socket, joint=0.007)
    clouds = noise(graph, graph.vector("ADD", place, (tone * 40.0).socket), 4.0, 4.0, "2D")
    tile = tone.times_plus(0.2, clouds.times_plus(0.7, 0.55)).shade(color)
    return Texture(joint.pick(tile, graph.mix(0.75, color, (0.13, 0.125, 0.12))), roughness=joint.times_plus(2.0, 1.0))


def concrete(graph: Graph, color: Socket) -> Texture:
    """Trowelled and stained, with a joint every two metres or so."""
    x, y, _ = parts_of(graph, place := _flattened(graph))
    stains = noise(graph, place, 1.4, 6.0, "2D").remap((0.3, 0.7), (0.68, 1.2))
    joint = (x + 1.1).zigzag(2.2).apply("MINIMUM", (y + 1.1).zigzag(2.2)) < 0.004
    return Texture((stains * joint.times_plus(-0.55, 1.0)).shade(color), roughness=stains)


def glazed(length: float, width: float, offset: float) -> Pattern:
    """Small tiles, each of which catches the light in its own way."""

    def pattern(graph: Graph, color: Socket) -> Texture:
        place = _flattened(graph)
        tone, joint = _grid(graph, place, length, width, joint=0.006, offset=offset, soft=1.0)
        tile = joint.pick(tone.times_plus(0.2, 0.88).shade(color), _GROUT)
        waves = noise(graph, place, 11.0, 0.0, "2D")
        return Texture(tile, (waves - joint) * 0.0012, joint.times_plus(4.0, 1.0))

    return pattern


def chequer(graph: Graph, color: Socket) -> Texture:
    """White sets off a colour or a dark grey, and black a pale grey."""
    x, y, _ = parts_of(graph, _flattened(graph))
    _, saturation, value = (Number(graph, part) for part in graph.node("SeparateColor", {0: color}, mode="HSV").outputs)
    other = ((value > 0.25) * (saturation < 0.15)).pick((0.75, 0.74, 0.7), (0.025, 0.026, 0.03))
    square = (((x / 0.3).floor() + (y / 0.3).floor()) % 2.0).pick(color, other)
    return Texture(veined(graph, square, position(graph)))


def courses(length: float, height: float, joint: float, contrast: float, mortar: Color | None = _MORTAR) -> Pattern:
    """Bricks or dressed stone. With no `mortar` they are painted over."""

    def pattern(graph: Graph, color: Socket) -> Texture:
        place = _flattened(graph)
        tone, gap = _grid(graph, place, length, height, 1.5 * joint, offset=0.5, soft=1.0)
        stains, chips = noise(graph, place, 1.7, 2.0, "2D"), noise(graph, place, 7 / length, 2.0, "2D")
        face = ((tone * 0.8 + stains * 1.4 + chips - 1.6) * contrast + 1.0).shade(color)
        # Mortar fills the chipped edges, and is smeared over some of the face.
        joints = (gap + chips).remap((0.72, 0.95)).apply("MAXIMUM", (stains + chips).remap((1.05, 1.5), (0, 0.5)))
        return Texture(joints.pick(face, mortar or graph.shaded(color, (0.8, 0.8, 0.8))), gap * -0.004)

    return pattern


def cobbles(size: float) -> Pattern:
    """Stones of uneven shape, about `size` across."""

    def pattern(graph: Graph, color: Socket) -> Texture:
        inputs: dict[str, Value] = {"Vector": (place := _flattened(graph)), "Scale": 1 / size, "Randomness": 0.75}
        edge = graph.output("TexVoronoi", inputs, voronoi_dimensions="2D", feature="DISTANCE_TO_EDGE")
        tone = Number(graph, graph.node("TexVoronoi", inputs, voronoi_dimensions="2D").outputs["Color"])
        rise = Number(graph, edge).remap((0.003 / size, 0.022 / size))
        stone = tone.times_plus(0.7, noise(graph, place, 9.0, 3.0, "2D").times_plus(0.6, 0.4))
        return Texture((stone * rise.times_plus(0.7, 0.3)).shade(color), rise * 0.008)

    return pattern


def plates(graph: Graph, color: Socket) -> Texture:
    """Sheets of metal, riveted along their seams."""
    place = _flattened(graph)
    x, y, _ = parts_of(graph, place)
    tone, seam = _grid(graph, place, 1.2, 1.2, joint=0.014)
    border = x.zigzag(1.2).apply("MINIMUM", y.zigzag(1.2)) < 0.1
    rivet = ((x + 0.05).zigzag(0.1).apply("MAXIMUM", (y + 0.05).zigzag(0.1)) < 0.009) * border
    wear = tone.times_plus(0.3, noise(graph, place, 3.0, 4.0, "2D").times_plus(0.5, 0.6))
    return Texture((wear * (seam + rivet).remap((0, 1), (1, 0.3))).shade(color), roughness=wear)


def wallpaper(graph: Graph, color: Socket) -> Texture:
    """A trellis of ogees with a bud in each, a little paler than the ground."""
    x, y, _ = parts_of(graph, _flattened(graph))
    wave = (x * 42.0).apply("COSINE") + (y * 28.0).apply("COSINE")
    figure = abs(wave).remap((0.08, 0.2), (1, 0)) + abs(wave).remap((1.65, 1.8))
    return Texture((figure * 0.3).pick(color, (0.86, 0.83, 0.76)))


def _grid(
    graph: Graph, place: Socket, length: Value, width: Value, joint: float, offset: float = 0.0, soft: float = 0.1
) -> tuple[Number, Number]:
    """A random tone for each cell, and a mask of the joints."""
    inputs: dict[str, Value] = {"Vector": place, "Scale": 1.0, "Brick Width": length, "Row Height": width}
    inputs |= {"Color1": (0.0, 0.0, 0.0), "Color2": (1.0, 1.0, 1.0), "Mortar Size": joint / 2, "Mortar Smooth": soft}
    tone, mask = graph.node("TexBrick", inputs, offset=offset).outputs
    return Number(graph, tone), Number(graph, mask)


def _is_level(graph: Graph) -> Number:
    return abs(parts_of(graph, graph.node("TexCoord").outputs["Normal"])[2]) > 0.7


def _flattened(graph: Graph) -> Socket:
    """Coordinates within a face. A wall has a frame of its own, so its direction does not matter."""
    x, y, z = parts_of(graph, place := position(graph))
    return _is_level(graph).pick(vector_of(x + y, z), place)
