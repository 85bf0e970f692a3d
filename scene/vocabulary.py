"""The words for things, their class ids, and what the rules need to know about each."""

import re
import zlib


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


STRUCTURE = _words("wall floor ceiling")
OPENINGS = _words("door window")
SEATS_AND_BEDS = _words("bed sofa armchair chair office_chair stool bench ottoman")
TABLES = _words("nightstand desk dining_table coffee_table side_table workbench")
STORAGE = _words("wardrobe dresser bookshelf cabinet tv_stand shelf wall_cabinet rack box trash_can")
FIXTURES = _words("counter sink stove fridge microwave dishwasher washing_machine toilet bathtub shower towel")
LAMPS = _words("floor_lamp table_lamp ceiling_lamp wall_lamp")
DECOR = _words("rug curtain painting mirror clock plant vase pillow")
THINGS = _words("tv monitor laptop keyboard book cup bowl plate bottle")
EQUIPMENT = _words("car bicycle treadmill exercise_bike weight_bench dumbbell")
EXTRAS = _words(
    "range_hood kettle toaster coffee_machine pot cutting_board jar candle toilet_paper laundry_hamper light_switch "
    "tool_board paint_can tire ladder exercise_ball kettlebell suitcase"
)

# A word's place here is its class id in stored datasets: append, never reorder.
CATEGORIES = OPENINGS + SEATS_AND_BEDS + TABLES + STORAGE + FIXTURES + LAMPS + DECOR + THINGS + EQUIPMENT + EXTRAS
# Their hashes are taken by other words of nouns.toml.
_UNHASHED = _words("robot_arm magic_circle shield sundial lever violin")
CLASS_IDS = {word: index for index, word in enumerate(STRUCTURE + CATEGORIES + _UNHASHED, start=1)}
_FIRST_OPEN_ID = 1024

SEATS = _words("chair office_chair stool bench armchair ottoman")
WINDOW_COVERS = _words("curtain blind blinds")

# What makes each room type: one category or more out of every group.
_ESSENTIALS = {
    "bedroom": ["bed"],
    "living_room": ["sofa armchair"],
    "kitchen": ["sink", "stove", "fridge"],
    "bathroom": ["toilet", "sink"],
    "dining_room": ["dining_table", "chair bench stool"],
    "office": ["desk", "office_chair chair"],
    "guest_room": ["bed"],
    "garage": ["car workbench bicycle"],
    "gym": ["treadmill exercise_bike weight_bench"],
    "storage": ["rack shelf cabinet bookshelf wardrobe"],
}
ROOM_TYPES = tuple(_ESSENTIALS)


def essentials(room_type: str | None) -> list[tuple[str, ...]]:
    """Groups of categories, of which a complete room holds at least one each."""
    own = [_words(group) for group in _ESSENTIALS.get(room_type or "", [])]
    return [("door",), *own, _words("ceiling_lamp floor_lamp wall_lamp table_lamp")]


def as_word(text: str) -> str:
    """`text` in lower snake case, so that "Living Room" and "living-room" both mean `living_room`."""
    return re.sub(r"[\s\-]+", "_", text.strip().lower())


def class_id(category: str) -> int:
    """The 16-bit id in `semantic.png`. A word outside the vocabulary hashes to the same id in every run."""
    return CLASS_IDS.get(category) or _FIRST_OPEN_ID + zlib.crc32(category.encode()) % (2**16 - _FIRST_OPEN_ID)
