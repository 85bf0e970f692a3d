"""One palette for a room, so that its pieces belong together."""

import re
import tomllib
from dataclasses import dataclass
from typing import cast

from ..scene.document import Scene
from ..scene.look import Family, look_dice, style_of
from ..scene.naming import words_of
from .mesh import Finish, Material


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


# Colours to choose from, each after its finish where that is not the usual one. Within a family, all go together.
_PALETTES: dict[str, dict[str, str]] = tomllib.loads("""
[scandinavian]
walls = "EEECE6 D5DDD3 CFD9DF E9DDD3 B9C7BA"
planks = "CDB08A D8C3A3 BE9C72"
tiles = "C9C9C4 9DA5A6 DAD5CB"
woods = "D2AE7E C59B68 DABD94"
paints = "EFEEE9 A9B8AA 8FA3B0"
upholstery = "8C9296 5F7A8A 7F937F B9B4AA"
curtains = "E6E2D8 A9B4B8 C9BBA6"
metals = "26272A B9BCBF"
fronts = "E3DFD4 9CAF9F 7F96A5 5F7468"
worktops = "wood:C9A472 wood:B88E5C stone:C9C7C2"
accents = "CFA65C C49486 5B7F95 7E9B7A 34495A"

[mid_century]
walls = "EDE5D3 DCD2B4 A9BFB8 E3C9A8 E8E4DA"
planks = "B98A5A A87648 C49C6C"
tiles = "D8CDB6 7FA39B B9795A"
woods = "7A4A2A 8E5A31 6B4228"
paints = "E9E1CE 3F6F6C"
upholstery = "3A6265 AC8448 6B7049 94593F 8F8A7E"
curtains = "D9C9A3 C79A4B 6F8F88"
metals = "C9A24F B88F4A"
fronts = "4F7F7A E6DCC3 C9A04A"
worktops = "stone:E9E5DA stone:37383A"
accents = "C8984A B2603F 33666A 7A833D 2B3A55"

[industrial]
walls = "D9D7D2 BDBDBA E6E3DD A9B0B3 C2B2A3"
planks = "8D6E52 9A8773 77604C"
tiles = "6F7274 8F8F8C 4F5356"
woods = "8B5E38 9C7248 6F4E35"
paints = "3B3F43 56615F"
upholstery = "leather:8A4B25 leather:57331F 4E5459 46574C"
curtains = "8E8F8C C9C4B8 59626A"
metals = "222326 2F3033"
fronts = "3A3F44 4B5A55 2F3D4C"
worktops = "wood:A67A4C stone:B5B3AE"
accents = "B5532A C99A3B 3E5C6B 66735A 8C2F2A"

[traditional]
walls = "EAE0CB BCC8B4 B4C3CF E2CDBF 93A79B"
planks = "9A6A40 86583A B0834F"
tiles = "D9CDB8 B5724F BDB8AE"
woods = "5E3620 74452A 865533"
paints = "ECE6D6 7F9486 4A5D73"
upholstery = "38485E 6E3B3C 4F5F4E C5B79C leather:5E2F1E"
curtains = "B8A68C D9CBAE 7C8A98 8E9884"
metals = "B8964E 8A7350"
fronts = "E9E2CF 3B516B 7E9480"
worktops = "stone:E6E2DA stone:2F3032 wood:A87746"
accents = "86403F 3A4F6B BBA066 5C715C B0806A"
""")
_BATHROOM_TILES = "EDEEEA D5E2DF C4D6DF E6DDD0 A9C4BA"
# What a floor or a wall is made of, by the words in its name. The first that matches gives the finish and a colour.
_SURFACES: dict[str, str] = tomllib.loads("""
"tiles:C9C9C4" = "tile tiles tiled mosaic terracotta ceramic porcelain"
"carpet:5E7A3E" = "grass grassy lawn moss meadow turf"
"carpet:B5AC9E" = "carpet carpeted carpeting rug tatami felt"
"plaster:E8E4DA" = "plaster plastered paint painted wallpaper stucco drywall whitewashed"
"planks:B98A5A" = "wood wooden hardwood oak pine walnut cedar bamboo timber parquet plank planks boards floorboards"
"rubber:46484C" = "rubber linoleum lino vinyl foam"
"stone:E2DED5" = "marble terrazzo ice snow"
"stone:8F8C86" = "stone granite slate rock cobblestone cobbles flagstone flagstones sandstone limestone"
"concrete:9A5B45" = "brick bricks"
"concrete:9A9894" = "concrete cement asphalt tarmac pavement paving gravel"
"concrete:A58E68" = "sand sandy dirt earth soil mud"
"metal:8E9296" = "metal steel alloy iron aluminium aluminum plating"
""")


def style_for(scene: Scene) -> Style:
    """The same in every process for one seed and room type."""
    rng = look_dice(scene, "palette")

    def pick(finish: Finish, choices: str) -> Material:
        own, _, color = rng.choice(choices.split()).rpartition(":")
        return Material(cast(Finish, own or finish), color)

    family = style_of(scene)
    palette = _PALETTES[family]
    planks, tiles, wood = (
        pick("planks", palette["planks"]),
        pick("tiles", palette["tiles"]),
        pick("wood", palette["woods"]),
    )
    concrete, carpet = pick("concrete", "9A9894 A8A59E 8B8C8C"), pick("carpet", "B5AC9E 9A9C9E C4B9A5")
    floors = {
        "bathroom": [tiles],
        "kitchen": [tiles, planks],
        "garage": [concrete],
        "storage": [concrete, tiles, planks],
        "gym": [pick("rubber", "46484C 4A525B"), planks],
    } | dict.fromkeys(("bedroom", "guest_room", "office"), (planks, planks, planks, carpet))
    walls = {"bathroom": pick("tiles", _BATHROOM_TILES), "garage": pick("plaster", "DEDCD6 CFD1D0 E4DFD2")}
    accents = palette["accents"].split()
    return Style(
        family=family,
        floor=_as_asked(scene.extra.get("floor_asset"), rng.choice(floors.get(scene.room_type or "", [planks]))),
        wall=_as_asked(
            scene.extra.get("wall_asset"), walls.get(scene.room_type or "") or pick("plaster", palette["walls"])
        ),
        ceiling=Material("plaster", "F1F0EC"),
        trim=Material("paint", "F0EEE8"),
        wood=wood,
        casework=rng.choice([wood, pick("paint", palette["paints"])]),
        upholstery=pick("fabric", palette["upholstery"]),
        curtain=pick("fabric", palette["curtains"]),
        metal=pick("metal", palette["metals"]),
        fronts=pick("paint", palette["fronts"]),
        worktop=pick("stone", palette["worktops"]),
        appliance=pick("metal", "C3C5C7 C3C5C7 ceramic:EEEEEA"),
        accents=tuple(rng.sample(accents, len(accents))),
        variant=rng.getrandbits(32),
    )


def _as_asked(asset: object, usual: Material) -> Material:
    """`usual`, but for what a program's `{"name": ..., "color": ...}` says."""
    if not isinstance(asset, dict):
        return usual
    words = set(words_of(str(asset.get("name"))))
    found = (material for material, names in _SURFACES.items() if words.intersection(names.split()))
    finish, color = next(found, f"{'concrete' if usual.finish == 'planks' else usual.finish}:{usual.color}").split(":")
    given = re.fullmatch("#?([0-9A-F]{6})", str(asset.get("color")).upper())
    return Material(cast(Finish, finish), given.group(1) if given else color)
