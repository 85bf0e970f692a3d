"""Shader node trees, written as expressions."""

from typing import Any

import bpy

from .datablocks import configure

Socket = bpy.types.NodeSocket
Color = tuple[float, float, float]
Value = Socket | float | Color


def linear(color: str) -> Color:
    """Six sRGB hex digits as linear RGB."""
    levels = (level / 255 for level in bytes.fromhex(color))
    red, green, blue = (level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4 for level in levels)
    return red, green, blue


class Graph:
    """The emptied node tree of a material or a world."""

    def __init__(self, owner: bpy.types.Material | bpy.types.World) -> None:
        if owner.node_tree is None:  # before Blender 5
            owner.use_nodes = True
        assert owner.node_tree is not None
        self.tree = owner.node_tree
        self.tree.nodes.clear()

    def node(self, kind: str, inputs: dict[Any, Value] | None = None, **settings: Any) -> bpy.types.Node:
        """Add a `ShaderNode<kind>`. Inputs are keyed by name or position."""
        index = len(self.tree.nodes)
        node = self.tree.nodes.new(f"ShaderNode{kind}")
        configure(node, location=(index // 3 * 280, index % 3 * -340), **settings)
        for key, value in (inputs or {}).items():
            socket = node.inputs[key]
            if isinstance(value, Socket):
                self.tree.links.new(value, socket)
            elif isinstance(value, tuple) and socket.type == "RGBA":
                configure(socket, default_value=(*value, 1.0))
            else:
                configure(socket, default_value=value)
        return node

    def output(self, kind: str, inputs: dict[Any, Value] | None = None, **settings: Any) -> Socket:
        """The first output of a new node."""
        return self.node(kind, inputs, **settings).outputs[0]

    def math(self, operation: str, *operands: Value) -> Socket:
        return self.output("Math", dict(enumerate(operands)), operation=operation)

    def vector(self, operation: str, *operands: Value) -> Socket:
        return self.output("VectorMath", dict(enumerate(operands)), operation=operation)

    def split(self, vector: Socket) -> list[Socket]:
        return list(self.node("SeparateXYZ", {0: vector}).outputs)

    def join(self, *parts: Value) -> Socket:
        return self.output("CombineXYZ", dict(enumerate(parts)))

    def remap(self, value: Value, source: tuple[float, float], target: tuple[float, float]) -> Socket:
        """From one range to another, clamped."""
        return self.output("MapRange", dict(enumerate((value, *source, *target))))

    def mix(self, share: Value, first: Value, second: Value, blend: str = "MIX") -> Socket:
        return self.output("MixRGB", {0: share, 1: first, 2: second}, blend_type=blend)

    def shaded(self, color: Value, brightness: Value) -> Socket:
        return self.mix(1.0, color, brightness, "MULTIPLY")

    def noise(self, position: Socket, scale: float, detail: float = 0.0, dimensions: str = "3D") -> Socket:
        inputs: dict[str, Value] = {"Vector": position, "Scale": scale, "Detail": detail, "Roughness": 0.65}
        return self.output("TexNoise", inputs, noise_dimensions=dimensions)

    def ray_is(self, kind: str) -> Socket:
        return self.node("LightPath").outputs[f"Is {kind} Ray"]

    def mix_shaders(self, share: Value, first: Socket, second: Socket) -> Socket:
        """Cycles skips the whole branch of a shader whose share is nothing."""
        return self.output("MixShader", {0: share, 1: first, 2: second})
