"""From a free name to a category, by its head noun: a "table lamp" is no table."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from .vocabulary import CATEGORIES, OPENINGS, STRUCTURE

# Other ways to end a name. The longest ending wins.
_ENDINGS: dict[str, str] = tomllib.loads("""
armchair = "wingback chair, wing chair, club chair, lounge chair, easy chair, recliner, throne"
bathtub = "bath tub, hot tub, clawfoot tub"
bed = "cot, bunk, daybed"
bench = "pew"
bicycle = "bike"
book = "notebook, tome, ledger, paperback, textbook, spellbook, magazine"
bookshelf = "bookcase, book shelf, book case"
bottle = "carafe, flask, decanter"
box = "crate, carton, chest, toolbox"
car = "sedan, suv, hatchback, taxi"
cabinet = "cupboard, sideboard, locker, credenza, hutch"
ceiling_lamp = "chandelier, pendant, pendant lamp, pendant light, ceiling light, hanging lamp"
chair = "seat"
coffee_machine = "coffee maker, espresso machine"
counter = "kitchen island, countertop, bar counter"
cup = "mug, teacup, goblet"
curtain = "drape, blind"
dining_table = "table"
dresser = "chest of drawers, vanity"
exercise_bike = "stationary bike, spin bike"
floor_lamp = "standard lamp, standing lamp"
fridge = "refrigerator, freezer"
ladder = "stepladder"
laundry_hamper = "hamper, laundry basket"
monitor = "computer screen, computer"
nightstand = "bedside table, night stand, bedside cabinet, bedside locker"
office_chair = "desk chair, swivel chair, gaming chair"
ottoman = "pouf, pouffe, footstool"
painting = "picture, portrait, poster, artwork, photograph, photo, print, map, wall art, picture frame"
pillow = "cushion"
plant = "houseplant, fern, planter, palm, orchid, plant pot, flower pot"
rack = "shelving, shelving unit"
rug = "carpet, mat, runner, doormat"
side_table = "end table"
sink = "washbasin, wash basin"
sofa = "couch, settee, loveseat"
stool = "barstool"
stove = "oven, cooker"
table_lamp = "desk lamp, bedside lamp, reading lamp"
tool_board = "pegboard"
trash_can = "bin, wastebasket, dustbin, garbage can"
tv = "television, flat screen, tv screen"
tv_stand = "media console, tv cabinet, tv unit"
wall_lamp = "sconce, wall light"
wardrobe = "closet, armoire"
washing_machine = "washer, tumble dryer, clothes dryer"
workbench = "work bench, work table, lab bench"
""")
_KNOWN = {category.replace("_", " "): category for category in CATEGORIES} | {
    ending: category for category, endings in _ENDINGS.items() for ending in endings.split(", ")
}
_AFTER_THE_HEAD = re.compile(r"[(,;:]| - |\s(?:with|without|of|in|on|for|from|at|by|under|over|above|near|beside)\s")
_AMOUNT = re.compile(r"^.*?\b(?:pile|stack|row|set|pair|clump|cluster) of\s+(?=\w)")
_NO_HEADS = frozenset(
    {"left", "right", "north", "south", "east", "west", "crammed", "filled", "full", "stocked", "unit"}
)
_IRREGULAR = {"shelves": "shelf", "bookshelves": "bookshelf"}


def category_of(name: str, size: Sequence[float], support: str) -> str:
    """A word of the vocabulary where one fits, or else the head noun. Never an opening or a part of the shell.

    `support` is "standing", "mounted" or "floating": it and the size tell lamps, tables and shelves apart.
    """
    word = _head(name)
    if word in (*OPENINGS, *STRUCTURE):
        return f"{word}_panel"
    width, depth, height = size
    if word == "lamp" or (word == "light" and support != "standing"):
        standing = "floor_lamp" if height > 1 else "table_lamp"
        return {"mounted": "wall_lamp", "floating": "ceiling_lamp"}.get(support, standing)
    if word == "dining_table" and "dining" not in name.lower():
        return "side_table" if max(width, depth) < 0.65 else "coffee_table" if height < 0.55 else word
    if word == "shelf" and height > 0.7:
        return "bookshelf"
    return "wall_cabinet" if word == "cabinet" and support == "mounted" else word


def words_of(text: str) -> list[str]:
    """In lower case, and without accents, digits or possessives."""
    bare = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return re.findall(r"[^\W\d_]+", re.sub(r"['\u2019]s\b", "", unicodedata.normalize("NFC", bare).lower()))


@lru_cache(maxsize=4096)
def _head(name: str) -> str:
    if " ".join(words_of(name)).endswith("chest of drawers"):
        return "dresser"
    phrase = _AMOUNT.sub("", name.lower())
    words = words_of(_AFTER_THE_HEAD.split(phrase)[0]) or words_of(name) or ["object"]
    while len(words) > 1 and (words[-1] in _NO_HEADS or len(words[-1]) == 1):
        words.pop()
    words[-1] = _singular(words[-1])
    endings = (" ".join(words[-count:]) for count in (3, 2, 1))
    return next((_KNOWN[ending] for ending in endings if ending in _KNOWN), "plant" if "potted" in words else words[-1])


def _singular(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if re.search("(ch|sh|x|ss)es$", word):
        return word[:-2]
    if len(word) > 4 and word.endswith("ies"):
        return f"{word[:-3]}y"
    return word[:-1] if re.search("..[^suia]s$|sofas$", word) else word
