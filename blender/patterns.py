"""Procedural colour, in metres in the object's own frame. Each pattern varies a base colour."""

from collections.abc import Callable

from .nodes import Graph, Socket, Value

Pattern = Callable[[Graph, Socket], Socket]

_BOARD_WIDTH, _BOARD_LENGTH = 0.14, 1.5


def mottled(scale: float, contrast: float, detail: float = 2.0) -> Pattern:
    """Blotches, `scale` to the metre."""

    def pattern(graph: Graph, color: Socket) -> Socket:
        noise = graph.noise(graph.node("TexCoord").outputs["Object"], scale, detail)
        return graph.shaded(color, graph.remap(noise, (0.25, 0.75), (1 - contrast, 1 + contrast)))

    return pattern


def wood(graph: Graph, color: Socket) -> Socket:
    """Grain that runs along the width on level faces, and upward on the others."""
    position, is_level = _position_and_level(graph)
    stretch = graph.mix(is_level, (30.0, 30.0, 1.6), (1.6, 30.0, 30.0))
    return _grain(graph, color, graph.vector("MULTIPLY", position, stretch), "3D")


def planks(graph: Graph, color: Socket) -> Socket:
    """Boards with staggered ends, each of its own tone and grain."""
    along, across, _ = graph.split(_flattened(graph))
    row = graph.math("FLOOR", graph.math("DIVIDE", across, _BOARD_WIDTH))
    stagger = graph.output("TexWhiteNoise", {"W": row}, noise_dimensions="1D")
    along = graph.math("MULTIPLY_ADD", stagger, _BOARD_LENGTH, along)
    tone, joint = _bricks(graph, graph.join(along, across), _BOARD_LENGTH, _BOARD_WIDTH, joint=0.003)
    streaks = graph.join(graph.math("MULTIPLY_ADD", tone, 90.0, along), across)
    board = graph.shaded(color, graph.remap(tone, (0, 1), (0.76, 1.18)))
    board = _grain(graph, board, graph.vector("MULTIPLY", streaks, (1.8, 28.0, 0.0)), "2D")
    return graph.mix(joint, board, (0.35, 0.3, 0.27), "MULTIPLY")


def tiles(graph: Graph, color: Socket) -> Socket:
    """Square on floors and oblong on walls, with grout."""
    _, is_level = _position_and_level(graph)
    position = _flattened(graph)
    tone, joint = _bricks(graph, position, 0.4, graph.remap(is_level, (0, 1), (0.2, 0.4)), joint=0.005)
    clouds = graph.remap(graph.noise(position, 5.0, 2.0, "2D"), (0, 1), (0.88, 1.02))
    tile = graph.shaded(color, graph.math("MULTIPLY_ADD", tone, 0.1, clouds))
    return graph.mix(joint, tile, (0.36, 0.35, 0.33))


def _grain(graph: Graph, color: Socket, position: Socket, dimensions: str) -> Socket:
    return graph.shaded(color, graph.remap(graph.noise(position, 1.0, 2.0, dimensions), (0.3, 0.7), (0.78, 1.16)))


def _bricks(graph: Graph, position: Socket, length: Value, width: Value, joint: float) -> tuple[Socket, Socket]:
    """A random tone for each cell of a grid, and a mask of the joints."""
    inputs: dict[str, Value] = {"Vector": position, "Scale": 1.0, "Brick Width": length, "Row Height": width}
    inputs |= {"Color1": (0.0, 0.0, 0.0), "Color2": (1.0, 1.0, 1.0), "Mortar Size": joint / 2}
    node = graph.node("TexBrick", inputs, offset=0.0)
    return node.outputs[0], node.outputs[1]


def _position_and_level(graph: Graph) -> tuple[Socket, Socket]:
    coordinates = graph.node("TexCoord").outputs
    upward = graph.math("ABSOLUTE", graph.split(coordinates["Normal"])[2])
    return coordinates["Object"], graph.math("GREATER_THAN", upward, 0.7)


def _flattened(graph: Graph) -> Socket:
    """Coordinates within a face. A wall has a frame of its own, so its direction does not matter."""
    position, is_level = _position_and_level(graph)
    x, y, z = graph.split(position)
    return graph.mix(is_level, graph.join(graph.math("ADD", x, y), z), position)
