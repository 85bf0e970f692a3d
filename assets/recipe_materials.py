"""The materials that a shape's parts can name."""

import re
from typing import NamedTuple, cast, get_args

from ..scene.errors import InputError, unknown_name
from .materials import blend, darker, paler
from .mesh import Finish, Material

_MOST_COLORS = 12
_STOCK = dict(
    entry.split("=")
    for entry in """
    wood=wood:96683C darkwood=wood:4E3220 pine=wood:CDA872 bark=rock:5A4330 iron=paint:26272A steel=metal:B9BCBF
    chrome=chrome:E2E4E6 brass=metal:C29A4A gold=metal:E8B93C copper=metal:C0714A black=plastic:1A1B1D
    white=plastic:ECECE8 grey=plastic:75787C red=paint:B92B27 blue=paint:2A5CA8 green=paint:2F7D45 yellow=paint:EDBB22
    rubber=rubber:1F1F21 glass=glass:FFFFFF mirror=mirror:F2F4F4 screen=screen:0A0C10 stone=rock:8F8C86
    marble=stone:E6E2DA concrete=concrete:A3A19C soil=rock:4A3524 sand=rock:D6BE8A leaf=leaf:3F7A34 straw=fabric:D2AE52
    rope=fabric:B39B6B canvas=fabric:E4DCC6 paper=paper:EFEADC bone=paint:E3DAC2 skin=plaster:D9A584 water=water:3F8FB5
    fire=glow:FF7A1A bulb=glow:FFE2A8 neon=glow:FF3D8B,2BD9FF,FFD23D,5CFF7A,A05CFF
    goods=paint:C8402F,E5A52C,2F6FB3,3E9155,EDE6D4,7C4A9E,E2732B blooms=leaf:D8324A,F2C230,F08FB4,F5F1E6,9256C4,F07F2B
    """.split()  # noqa: SIM905
)
STOCK_NAMES = tuple(_STOCK)

Mix = tuple[Material, ...]  # each copy of a part gets one of these


class Paint(NamedTuple):
    """A material as a part names it: one of the shape's own, or a mix; then steps paler (+) or darker (-)."""

    base: str | Mix
    steps: int

    def mix(self, own: dict[str, Mix]) -> Mix:
        mix = own[self.base] if isinstance(self.base, str) else self.base
        shade = paler if self.steps > 0 else darker
        return tuple(shade(material, 1 - 0.75 ** abs(self.steps)) for material in mix)


def read_paint(word: str, own: tuple[str, ...] = ()) -> Paint:
    name = word.rstrip("+-")
    steps = word.count("+", len(name)) - word.count("-", len(name))
    if name in own:
        return Paint(name, steps)
    if name not in _STOCK and ":" not in name:
        raise InputError(f"{unknown_name('material', name, [*own, *_STOCK])} Or write finish:RRGGBB.")
    finish, _, listed = _STOCK.get(name, name).partition(":")
    if finish not in get_args(Finish):
        raise unknown_name("finish", finish, get_args(Finish))
    colors = listed.upper().replace("#", "").split(",")
    if len(colors) > _MOST_COLORS or not all(re.fullmatch("[0-9A-F]{6}", color) for color in colors):
        raise InputError(f"{word[:60]!r} must end in 1 to {_MOST_COLORS} colours of six hex digits, with commas")
    return Paint(tuple(Material(cast(Finish, finish), color) for color in colors), steps)


def with_ink(own: dict[str, Mix]) -> dict[str, Mix]:
    """And `ink`, which can be read on `main`."""
    red, green, blue = bytes.fromhex(own["main"][0].color)
    return own | {"ink": (Material("paper", "1A1B1D" if 0.3 * red + 0.59 * green + 0.11 * blue > 150 else "F2F0E8"),)}


def recolored(own: dict[str, Mix], color: str | None) -> dict[str, Mix]:
    """The shape's own materials, with an object's colour on `main`, or on `second` if that is much nearer to it."""
    if color is None:
        return own

    def distance(name: str) -> int:
        wanted = bytes.fromhex(color)
        return min(sum((a - b) ** 2 for a, b in zip(bytes.fromhex(m.color), wanted, strict=True)) for m in own[name])

    name = "second" if "second" in own and 2 * distance("second") < distance("main") else "main"
    first = blend(own[name][0], color, 1)
    return own | {name: (first, darker(first, 0.18), paler(first, 0.12))[: len(own[name])]}
