"""One palette for a room, so that its pieces belong together."""

import random
import re
import tomllib
from dataclasses import dataclass, replace
from typing import cast

from ..scene.document import Scene
from ..scene.look import Family, look_dice, style_of
from .building_materials import NATURAL, named_materials
from .materials import TILES
from .mesh import Finish, Material


@dataclass(frozen=True)
class Style:
    family: Family
    floor: Material
    ground: Material  # around an outdoor scene
    wall: Material
    feature: Material | None  # the wall behind the main piece, where that differs
    dado: Material | None  # the lower part of the walls, where that differs
    dado_height: float
    splashback: Material
    skirting: float  # its height
    cornice: float  # its size, or 0
    ceiling: Material
    trim: Material
    wood: Material
    casework: Material  # the fronts of wardrobes and chests
    upholstery: Material
    curtain: Material
    metal: Material  # handles, lamps and frames
    fronts: Material  # of fitted kitchen and bathroom cabinets
    worktop: Material
    appliance: Material
    accents: tuple[str, ...]  # colours for cushions, pictures and crockery
    variant: int  # lets equal objects differ between rooms of one palette


# Colours to choose from, each after its finish where that is not the usual one. Within a family, all go together.
_PALETTES: dict[str, dict[str, str]] = tomllib.loads("""
[scandinavian]
walls = "E9E6DF E0DBD1 CDD3C6 C9D1D5 DFD2C4"
features = "9FAFA2 8FA0AC C9B3A4 panelling:CDB492 7C8A80"
dados = "plaster:B4BDB2 plaster:C9C2B6 paint:EEEDE8"
planks = "C4AC8C CFBFA6 B89F7F C0A37D AD9B86 parquet:C2A783"
tiles = "A9A9A4 868C8D B9B1A4 marble:D5D3CE"
glazes = "subway:EEEEEA mosaic:C5D3CC subway:B5C6CB mosaic:E8DDD2 tiles:B9B2A6"
woods = "C8AB86 BC9A70 D0BA9A"
paints = "EFEEE9 A9B5AA 93A1AB"
upholstery = "8C9094 697C88 85937F B9B4AA CFC8BA"
curtains = "EEEBE3 C9CED0 DDD3C2"
metals = "26272A B9BCBF"
fronts = "E6E3DA CFC8BB 8495A0 9CAB9F wood:C8AB86 55595C"
worktops = "staves:C0A078 staves:B08E66 C9C7C2 marble:ECEBE7"
accents = "BFA070 B8968B 647E8E 86987F 3B4A57"

[mid_century]
walls = "E5DECD DBD1B9 E2DED3 C5CDC0 DECDB6"
features = "panelling:7D5A3E 4A6868 B08A5A 77805E wallpaper:9FAE9F"
dados = "panelling:86613F plaster:9DAA9A"
planks = "AD8B66 parquet:A07C57 B89B76 8E6C4C 9C7A58"
tiles = "B9AE98 stone:BDB6A8 A3785F chequer:7F948C"
glazes = "mosaic:7FA39B subway:5C8580 mosaic:DDBFB0 mosaic:E9E3D3 subway:E9E6DC"
woods = "6F4B32 80593A 5F412E"
paints = "E6E0D0 486A68"
upholstery = "40605F A3824F 6B6F50 leather:8A5634 8F8A7E"
curtains = "E2D8C0 CDB07C 9DB0A8"
metals = "C2A25E B39158"
fronts = "577B77 E4DDCA wood:80593A wood:6F4B32 B89A62"
worktops = "E6E3DA 37383A marble:E9E6DF"
accents = "B8904F A2634A 3E6466 767C4C 323E54"

[industrial]
walls = "D2CFC8 B9B8B4 DFDAD0 concrete:B3B1AC blocks:E2E0DA"
features = "bricks:8A6252 bricks:7A5B4E bricks:977561 concrete:8E8D8A 4A5054"
dados = "plaster:5F676B plaster:6F7A72"
planks = "85705A 948573 70604F 7E6A55 concrete:85837F"
tiles = "6F7274 8F8F8C 55585B"
glazes = "subway:ECECE8 subway:3F5A52 tiles:8F8F8C subway:5A6268"
woods = "836044 917252 69503C"
paints = "3B3F43 56615F"
upholstery = "leather:7D4A2B leather:52352A 55595D 4C584F"
curtains = "A5A5A1 D3CFC5 7C838A"
metals = "222326 2F3033"
fronts = "3A3F44 4B5A55 34404C"
worktops = "staves:98774F B0AEA9 concrete:9A9894"
accents = "9C5B3E AE8E55 465C68 69725F 74423C"

[traditional]
walls = "E2D8C2 B7C0AC AFBCC6 D9C7B6 wallpaper:C9C3AE wallpaper:AEB9B6"
features = "wallpaper:8A9A8E wallpaper:8795A5 wallpaper:B79F8E"
dados = "paint:EEEBE2 paint:EEEBE2 paint:8E9C92"
planks = "8E6B4A 7F5E42 parquet:A07F58 70533C"
tiles = "D2C8B6 A87A5F chequer:DEDBD2 marble:DDD9D0"
glazes = "subway:EFECE3 marble:E9E7E2 subway:A9BDB2 mosaic:C3D0D8"
woods = "573A29 6A4830 7A573B"
paints = "E9E4D6 83938A 505F70"
upholstery = "3F4B5C 6B4544 55614F C2B7A1 leather:553223"
curtains = "C9BCA6 E2D9C4 9AA5AF A7AF9E"
metals = "B39659 8A7350"
fronts = "E8E3D4 435366 839485 E4E2DC A9A59B"
worktops = "marble:E9E6DF 2F3032 staves:9C7850"
accents = "7C4A47 435268 AE9A70 61725F A58472"
""")
_SKIRTINGS = {"scandinavian": 0.0913, "mid_century": 0.0733, "industrial": 0.1013, "traditional": 0.1413}
_LAWN = Material("grass", "5C6E3C")
_LIVED_IN = ("bedroom", "guest_room", "living_room", "dining_room", "office")


def style_for(scene: Scene) -> Style:
    """The same in every process for one seed and room type."""
    rng, family = look_dice(scene, "palette"), style_of(scene)
    palette = _PALETTES[family]
    planks, tiles = _pick(rng, "planks", palette["planks"]), _pick(rng, "tiles", palette["tiles"])
    concrete, carpet = _pick(rng, "concrete", "85837F 8F8B83 777878"), _pick(rng, "carpet", "ABA396 94969A B8AF9D")
    floors = {
        "bathroom": [tiles],
        "kitchen": [tiles, planks],
        "garage": [concrete],
        "storage": [concrete, tiles, planks],
        "gym": [_pick(rng, "rubber", "46484C 4A525B"), planks],
    } | dict.fromkeys(("bedroom", "guest_room", "office"), (planks, planks, planks, planks, carpet))
    wood, accents = _pick(rng, "wood", palette["woods"]), palette["accents"].split()
    style = Style(
        family=family,
        floor=rng.choice(floors.get(scene.room_type or "", [_LAWN if scene.outdoor else planks])),
        ground=_LAWN,
        wall=_pick(rng, "plaster", palette["walls"]),
        feature=None,
        dado=None,
        dado_height=0.9213,
        splashback=_pick(rng, "subway", palette["glazes"]),
        skirting=_SKIRTINGS[family],
        cornice={"traditional": 0.09, "scandinavian": rng.choice([0, 0.05])}.get(family, 0),
        ceiling=Material("plaster", "F1F0EC"),
        trim=Material("paint", "F0EEE8"),
        wood=wood,
        casework=rng.choice([wood, _pick(rng, "paint", palette["paints"])]),
        upholstery=_pick(rng, "fabric", palette["upholstery"]),
        curtain=_pick(rng, "drape", palette["curtains"]),
        metal=_pick(rng, "metal", palette["metals"]),
        fronts=_pick(rng, "paint", palette["fronts"]),
        worktop=_pick(rng, "stone", palette["worktops"]),
        appliance=_pick(rng, "metal", "AEB0B2 AEB0B2 6E7073 ceramic:EEEEEA"),
        accents=tuple(rng.sample(accents, len(accents))),
        variant=rng.getrandbits(32),
    )
    return _as_asked(scene, _with_walls(scene.room_type, style, rng))


def _pick(rng: random.Random, finish: Finish, choices: str) -> Material:
    own, _, color = rng.choice(choices.split()).rpartition(":")
    return Material(cast(Finish, own or finish), color)


def _with_walls(room_type: str | None, style: Style, rng: random.Random) -> Style:
    palette, draw, plain = _PALETTES[style.family], rng.random(), replace(style.wall, finish="plaster")
    if room_type == "bathroom":
        if draw < 0.3:
            return replace(style, wall=style.splashback, cornice=0)
        return replace(style, wall=plain, dado=style.splashback, dado_height=1.2)
    if room_type in ("garage", "storage"):
        dado = _pick(rng, "blocks", "8A9094 7F8C86") if draw < 0.4 and room_type == "garage" else None
        wall = (
            _pick(rng, "blocks", "D5D2CA C2C4C2 D9D3C5 9C9A95 bricks:8A6250")
            if room_type == "garage" or draw < 0.55
            else plain
        )
        return replace(style, wall=wall, dado=dado, dado_height=1.125, cornice=0)
    if room_type in _LIVED_IN and draw < (0.6 if style.family == "traditional" else 0.15):
        return replace(style, dado=_pick(rng, "paint", palette["dados"]))
    if room_type in (*_LIVED_IN, "gym") and draw < 0.92:
        return replace(style, wall=plain, feature=_pick(rng, "plaster", palette["features"]))
    return style if room_type in _LIVED_IN else replace(style, wall=plain)


def _as_asked(scene: Scene, style: Style) -> Style:
    """With what a program's `{"name": ..., "color": ...}` says of the floor and the walls."""
    if isinstance(asset := scene.extra.get("floor_asset"), dict):
        unknown = Material("earth" if scene.outdoor else "concrete", "9A9288")
        floor = _coloured((named_materials(str(asset.get("name")), on_wall=False) or [unknown])[0], asset)
        style = replace(style, floor=floor, ground=floor if floor.finish in NATURAL else _LAWN)
    if isinstance(asset := scene.extra.get("wall_asset"), dict):
        wall, *rest = named_materials(str(asset.get("name")), on_wall=True) or [replace(style.wall, finish="plaster")]
        dado = next((other for other in rest if other.finish in (*TILES, "panelling")), None)
        dado = dado if wall.finish in ("plaster", "wallpaper") else None
        cornice = style.cornice if wall.finish in ("plaster", "wallpaper") else 0
        style = replace(style, wall=_coloured(wall, asset), feature=None, dado=dado, cornice=cornice)
        if wall.finish in ("plates", "masonry", "rock", "earth"):  # a hull, a vault or a cave
            style = replace(style, ceiling=style.wall)
    return style


def _coloured(material: Material, asset: dict[str, object]) -> Material:
    given = re.fullmatch("#?([0-9A-F]{6})", str(asset.get("color")).upper())
    return replace(material, color=given.group(1)) if given else material
