"""The 40 classes of NYU Depth v2 (Gupta et al. 2013), as ScanNet and Hypersim number them."""

# In the order of their ids, from 1, each with the categories of ours that it takes.
_CLASSES = {
    "wall": "wall",
    "floor": "floor",
    "cabinet": "cabinet wall_cabinet",
    "bed": "bed",
    "chair": "chair armchair office_chair",
    "sofa": "sofa",
    "table": "table dining_table coffee_table side_table workbench card_table chess_table",
    "door": "door",
    "window": "window",
    "bookshelf": "bookshelf",
    "picture": "painting",
    "counter": "counter",
    "blinds": "blind blinds",
    "desk": "desk",
    "shelves": "shelf rack spice_rack",
    "curtain": "curtain",
    "dresser": "dresser",
    "pillow": "pillow",
    "mirror": "mirror",
    "floor mat": "rug",
    "clothes": "clothes cloth_pile hat",
    "ceiling": "ceiling",
    "books": "book",
    "refrigerator": "fridge",
    "television": "tv",
    "paper": "paper papers",
    "towel": "towel",
    "shower curtain": "shower_curtain",
    "box": "box",
    "whiteboard": "whiteboard",
    "person": "person",
    "night stand": "nightstand",
    "toilet": "toilet",
    "sink": "sink",
    "lamp": "floor_lamp table_lamp ceiling_lamp wall_lamp lamp lantern spotlight",
    "bathtub": "bathtub",
    "bag": "bag sack",
    "otherstructure": "shower range_hood light_switch tool_board arch awning beam building ceiling_panel chimney "
    "door_panel fence fireplace floor_panel gate house panel partition pillar pipe platform pole post railing ramp "
    "roof stage stairs truss vent wall_panel window_panel",
    "otherfurniture": "stool bench ottoman wardrobe tv_stand trash_can stove dishwasher washing_machine treadmill "
    "exercise_bike weight_bench ladder altar bleachers booth cart coat_stand easel elliptical folding_screen "
    "foosball_table hammock lectern lounger organ pedestal piano ping_pong_table pool_table radiator safe "
    "server_rack squat_rack trolley vending_machine",
    "otherprop": "",
}
NYU40_NAMES = dict(enumerate(_CLASSES, start=1))
_IDS = {word: number for number, words in enumerate(_CLASSES.values(), start=1) for word in words.split()}


def nyu40_id(category: str) -> int:
    """By the category alone, so that one table turns `semantic.png` into NYU40. The rest are props."""
    return _IDS.get(category, len(_CLASSES))
