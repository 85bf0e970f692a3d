"""The 40 classes of NYU Depth v2 (Gupta et al. 2013), as ScanNet and Hypersim number them."""

# In the order of their ids, from 1, each with the categories of ours that it takes.
_CLASSES = {
    "wall": "wall",
    "floor": "floor",
    "cabinet": "cabinet wall_cabinet",
    "bed": "bed",
    "chair": "chair armchair office_chair",
    "sofa": "sofa",
    "table": "table dining_table coffee_table side_table workbench",
    "door": "door",
    "window": "window",
    "bookshelf": "bookshelf",
    "picture": "painting",
    "counter": "counter",
    "blinds": "blind blinds",
    "desk": "desk",
    "shelves": "shelf rack",
    "curtain": "curtain",
    "dresser": "dresser",
    "pillow": "pillow",
    "mirror": "mirror",
    "floor mat": "rug",
    "clothes": "clothes coat jacket shirt dress robe",
    "ceiling": "ceiling",
    "books": "book",
    "refrigerator": "fridge",
    "television": "tv",
    "paper": "paper",
    "towel": "towel",
    "shower curtain": "shower_curtain",
    "box": "box",
    "whiteboard": "whiteboard",
    "person": "person",
    "night stand": "nightstand",
    "toilet": "toilet",
    "sink": "sink",
    "lamp": "floor_lamp table_lamp ceiling_lamp wall_lamp",
    "bathtub": "bathtub",
    "bag": "bag",
    "otherstructure": "shower range_hood light_switch tool_board column pillar beam fireplace stair staircase railing "
    "fence stage platform partition door_panel window_panel wall_panel floor_panel ceiling_panel",
    "otherfurniture": "stool bench ottoman wardrobe tv_stand trash_can stove dishwasher washing_machine treadmill "
    "exercise_bike weight_bench ladder piano radiator crib cart lectern pool_table",
    "otherprop": "",
}
NYU40_NAMES = dict(enumerate(_CLASSES, start=1))
_IDS = {word: number for number, words in enumerate(_CLASSES.values(), start=1) for word in words.split()}


def nyu40_id(category: str) -> int:
    """By the category alone, so that one table turns `semantic.png` into NYU40. The rest are props."""
    return _IDS.get(category, len(_CLASSES))
