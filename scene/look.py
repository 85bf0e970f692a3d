"""The fields of a document that say how it looks: `style`, `light`, `look_seed`, and an object's `design`."""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, cast, get_args

from . import fields
from .errors import unknown_name
from .vocabulary import as_word

if TYPE_CHECKING:
    from .document import Scene, SceneObject

Family = Literal["scandinavian", "mid_century", "industrial", "traditional"]
Light = Literal["day", "evening", "night"]

STYLES: tuple[Family, ...] = get_args(Family)
LIGHTS: tuple[Light, ...] = get_args(Light)
_LIGHT_ODDS = (0.75, 0.15, 0.1)
_STYLE_WORDS = {
    "scandinavian": "scandinavian|scandi|nordic",
    "mid_century": "mid[ _-]?century|retro",
    "industrial": "industrial|loft|warehouse|factory",
    "traditional": "traditional|victorian|georgian|edwardian|antique|medieval",
}
_LIGHT_WORDS = {"evening": "evening|sunset|dusk|twilight|dawn|sunrise", "night": "night|nighttime|midnight|moonlit"}
_LARGEST = 2**63 - 1


@dataclass(frozen=True)
class Look:
    """A style and a light that were asked for. `None` leaves the choice to the document, or else to its seed."""

    style: str | None = None
    light: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "style", _choice(self.style, "style", STYLES))
        object.__setattr__(self, "light", _choice(self.light, "light", LIGHTS))

    def apply(self, scene: "Scene") -> "Scene":
        """A copy of the scene that has this look."""
        return replace(scene, extra=scene.extra | {key: name for key, name in asdict(self).items() if name})


def fixed_look(scene: "Scene") -> dict[str, Any]:
    """Fields for `Scene.extra` that give a room of the same type this scene's look, whatever its seed."""
    return {"style": style_of(scene), "light": light_of(scene), "look_seed": _look_seed(scene)}


def style_of(scene: "Scene") -> Family:
    drawn = _in_title(scene, _STYLE_WORDS) or look_dice(scene, "style").choice(STYLES)
    return cast(Family, _choice(scene.extra.get("style"), "style", STYLES) or drawn)


def light_of(scene: "Scene") -> Light:
    """A scene of no room type, as from a program, has daylight unless its field or its title asks for another."""
    drawn = look_dice(scene, "light").choices(LIGHTS, _LIGHT_ODDS)[0] if scene.room_type else "day"
    return cast(Light, _choice(scene.extra.get("light"), "light", LIGHTS) or _in_title(scene, _LIGHT_WORDS) or drawn)


def design_of(item: "SceneObject") -> int:
    """0 is the design that the room's look gives the object, and each further number is the next one."""
    return _whole(item.extra.get("design"), f"object {item.id!r}: design") or 0


def look_dice(scene: "Scene", purpose: str) -> random.Random:
    """The same in every process: seeding with text goes through SHA-512, and not through `hash`."""
    return random.Random(f"{purpose} {scene.room_type} {_look_seed(scene)}")


def check_look(extra: Mapping[str, Any], objects: Sequence["SceneObject"]) -> None:
    """Raise `InputError` for a document's field that is at fault."""
    Look(extra.get("style"), extra.get("light"))
    _whole(extra.get("look_seed"), "look_seed")
    for item in objects:
        design_of(item)


def _in_title(scene: "Scene", words: Mapping[str, str]) -> str | None:
    """A program has no other way to ask: "Harbour at dusk"."""
    found = (name for name, own in words.items() if re.search(rf"\b({own})\b", scene.name, re.IGNORECASE))
    return None if scene.room_type else next(found, None)


def _look_seed(scene: "Scene") -> int:
    own = _whole(scene.extra.get("look_seed"), "look_seed")
    return (scene.seed or 0) if own is None else own


def _choice(value: Any, what: str, names: Sequence[str]) -> str | None:
    if value is None:
        return None
    if (name := as_word(fields.text(value, what))) not in names:
        raise unknown_name(what, name, names)
    return name


def _whole(value: Any, where: str) -> int | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= _LARGEST or value % 1:
        raise fields.wrong(where, f"a whole number from 0 to {_LARGEST}", value)
    return int(value)
