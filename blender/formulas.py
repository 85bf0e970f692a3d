"""Arithmetic in a shader, written as arithmetic."""

from dataclasses import dataclass

from .nodes import Graph, Socket, Value


@dataclass(frozen=True, eq=False)
class Number:
    """A value that differs from point to point. Each operation adds a node; a comparison gives 0 or 1."""

    graph: Graph
    socket: Socket

    def apply(self, operation: str, *others: "Number | float") -> "Number":
        return Number(self.graph, self.graph.math(operation, self.socket, *map(plain, others)))

    def __add__(self, other: "Number | float") -> "Number":
        return self.apply("ADD", other)

    def __sub__(self, other: "Number | float") -> "Number":
        return self.apply("SUBTRACT", other)

    def __mul__(self, other: "Number | float") -> "Number":
        return self.apply("MULTIPLY", other)

    def __truediv__(self, other: "Number | float") -> "Number":
        return self.apply("DIVIDE", other)

    def __mod__(self, other: "Number | float") -> "Number":
        return self.apply("FLOORED_MODULO", other)

    def __lt__(self, other: "Number | float") -> "Number":
        return self.apply("LESS_THAN", other)

    def __gt__(self, other: "Number | float") -> "Number":
        return self.apply("GREATER_THAN", other)

    def __abs__(self) -> "Number":
        return self.apply("ABSOLUTE")

    def floor(self) -> "Number":
        return self.apply("FLOOR")

    def times_plus(self, factor: "Number | float", addend: "Number | float") -> "Number":
        return self.apply("MULTIPLY_ADD", factor, addend)

    def zigzag(self, period: float) -> "Number":
        """The distance to the nearest multiple of `period`."""
        return self.apply("PINGPONG", period / 2)

    def remap(self, source: tuple[float, float], target: tuple[float, float] = (0, 1)) -> "Number":
        return Number(self.graph, self.graph.remap(self.socket, source, target))

    def hashed(self) -> "Number":
        """Random from 0 to 1, and the same wherever this is."""
        return Number(self.graph, self.graph.output("TexWhiteNoise", {"W": self.socket}, noise_dimensions="1D"))

    def pick(self, at_zero: "Number | Value", at_one: "Number | Value") -> Socket:
        """A blend of two colours or vectors."""
        return self.graph.mix(self.socket, plain(at_zero), plain(at_one))

    def shade(self, color: Value) -> Socket:
        return self.graph.shaded(color, self.socket)


def plain(value: Number | Value) -> Value:
    return value.socket if isinstance(value, Number) else value


def parts_of(graph: Graph, vector: Socket) -> list[Number]:
    return [Number(graph, socket) for socket in graph.split(vector)]


def vector_of(first: Number, *others: Number | float) -> Socket:
    return first.graph.join(first.socket, *map(plain, others))


def noise(graph: Graph, position: Socket, scale: float, detail: float = 0.0, dimensions: str = "3D") -> Number:
    """About 0.5, and seldom outside 0.25 to 0.75."""
    return Number(graph, graph.noise(position, scale, detail, dimensions))
