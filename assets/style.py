"""One palette for a room, so that its pieces belong together."""

import random
from dataclasses import dataclass
from typing import Literal

from ..scene.document import Scene
from .mesh import Finish, Material

Family = Literal["scandinavian", "mid_century", "industrial", "traditional"]


@dataclass(frozen=True)
class Style:
    family: Family
    floor: Material
    wall: Material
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


@dataclass(frozen=True)
class _Palette:
    """Colours to choose from, separated by spaces. Any choice from one line goes with any from another."""

    walls: str
    planks: str
    tiles: str
    woods: str
    paints: str
    upholstery: str
    curtains: str
    metals: str
    fronts: str
    worktops: str
    accents: str


_PALETTES: dict[Family, _Palette] = {
    "scandinavian": _Palette(
        walls="EEECE6 D5DDD3 CFD9DF E9DDD3 B9C7BA",
        planks="CDB08A D8C3A3 BE9C72",
        tiles="C9C9C4 9DA5A6 DAD5CB",
        woods="D2AE7E C59B68 DABD94",
        paints="EFEEE9 A9B8AA 8FA3B0",
        upholstery="8C9296 5F7A8A 7F937F B9B4AA",
        curtains="E6E2D8 A9B4B8 C9BBA6",
        metals="26272A B9BCBF",
        fronts="EDECE7 9CAF9F 7F96A5",
        worktops="wood:C9A472 stone:E4E2DD",
        accents="D9A441 C98B7B 5B7F95 7E9B7A 34495A",
    ),
    "mid_century": _Palette(
        walls="EDE5D3 DCD2B4 A9BFB8 E3C9A8 E8E4DA",
        planks="B98A5A A87648 C49C6C",
        tiles="D8CDB6 7FA39B B9795A",
        woods="7A4A2A 8E5A31 6B4228",
        paints="E9E1CE 3F6F6C",
        upholstery="2F6468 B9802F 6B7240 A5522F",
        curtains="D9C9A3 C79A4B 6F8F88",
        metals="C9A24F B88F4A",
        fronts="4F7F7A E6DCC3 C9A04A",
        worktops="stone:E9E5DA stone:37383A",
        accents="D2922B C2552B 23666B 7A833D 2B3A55",
    ),
    "industrial": _Palette(
        walls="D9D7D2 BDBDBA E6E3DD A9B0B3 C79A80",
        planks="8D6E52 9A8773 77604C",
        tiles="6F7274 8F8F8C 4F5356",
        woods="8B5E38 9C7248 6F4E35",
        paints="3B3F43 56615F",
        upholstery="leather:8A4B25 leather:57331F 4E5459 46574C",
        curtains="8E8F8C C9C4B8 59626A",
        metals="222326 2F3033",
        fronts="3A3F44 4B5A55 2F3D4C",
        worktops="wood:A67A4C stone:B5B3AE",
        accents="B5532A C99A3B 3E5C6B 66735A 8C2F2A",
    ),
    "traditional": _Palette(
        walls="EAE0CB BCC8B4 B4C3CF E2CDBF 93A79B",
        planks="9A6A40 86583A B0834F",
        tiles="D9CDB8 B5724F BDB8AE",
        woods="5E3620 74452A 865533",
        paints="ECE6D6 7F9486 4A5D73",
        upholstery="2F4562 7B2F35 44604A C5B79C leather:5E2F1E",
        curtains="8A4444 D9CBAE 56708A 738A6C",
        metals="B8964E 8A7350",
        fronts="E9E2CF 3B516B 7E9480",
        worktops="stone:E6E2DA stone:2F3032 wood:A87746",
        accents="9C3338 2E4A6E C7A250 4F7054 B9785F",
    ),
}
_BATHROOM_TILES = "EDEEEA D5E2DF C4D6DF E6DDD0 A9C4BA"


def style_for(scene: Scene) -> Style:
    """The same in every process for one seed and room type."""
    # Seeding with text goes through SHA-512, and not through the per-process `hash`.
    rng = random.Random(f"{scene.room_type} {scene.seed}")

    def pick(finish: Finish, choices: str) -> Material:
        own, _, color = rng.choice(choices.split()).rpartition(":")
        return Material(own or finish, color)  # type: ignore[arg-type]

    family = rng.choice(list(_PALETTES))
    palette = _PALETTES[family]
    planks, tiles, wood = pick("planks", palette.planks), pick("tiles", palette.tiles), pick("wood", palette.woods)
    concrete, carpet = pick("concrete", "9A9894 A8A59E 8B8C8C"), pick("carpet", "B5AC9E 9A9C9E C4B9A5")
    floors = {
        "bathroom": [tiles],
        "kitchen": [tiles, planks],
        "garage": [concrete],
        "storage": [concrete, tiles, planks],
        "gym": [pick("rubber", "46484C 4A525B"), planks],
    } | dict.fromkeys(("bedroom", "guest_room", "office"), (planks, planks, planks, carpet))
    walls = {"bathroom": pick("tiles", _BATHROOM_TILES), "garage": pick("plaster", "DEDCD6 CFD1D0 E4DFD2")}
    accents = palette.accents.split()
    return Style(
        family=family,
        floor=rng.choice(floors.get(scene.room_type or "", [planks])),
        wall=walls.get(scene.room_type or "") or pick("plaster", palette.walls),
        ceiling=Material("plaster", "F1F0EC"),
        trim=Material("paint", "F0EEE8"),
        wood=wood,
        casework=rng.choice([wood, pick("paint", palette.paints)]),
        upholstery=pick("fabric", palette.upholstery),
        curtain=pick("fabric", palette.curtains),
        metal=pick("metal", palette.metals),
        fronts=pick("paint", palette.fronts),
        worktop=pick("stone", palette.worktops),
        appliance=pick("metal", "C3C5C7 C3C5C7 ceramic:EEEEEA"),
        accents=tuple(rng.sample(accents, len(accents))),
        variant=rng.getrandbits(32),
    )
