"""Example rooms from Sweet Home 3D, 3D-FRONT and JSON Lines files."""

import copy
import json
import math
import zipfile

import numpy as np
import pytest
from example_rooms import classroom
from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import Polygon

from scenewright.grammar.readers import read_examples, select
from scenewright.grammar.readers.outlines import outline_of, simplified
from scenewright.scene import Scene

HOME = """<?xml version='1.0' encoding='UTF-8'?>
<home version='7000' wallHeight='250.0'>
  <level id='up' name='Upstairs' elevation='262.0' height='240.0'/>
  <level id='down' name='Downstairs' elevation='0.0' height='250.0'/>
  <pieceOfFurniture level='up' catalogId='eTeks#bed140x190' name='Lit à deux places' x='100' y='150' angle='4.712389'
    width='140' depth='200' height='70'/>
  <furnitureGroup level='up' name='Corner' x='0' y='0' width='1' depth='1' height='1'>
    <pieceOfFurniture name='Bedside table' x='20' y='40' width='40' depth='40' height='50'/>
    <light name='Work lamp' x='20' y='40' elevation='50' width='15' depth='15' height='40'/>
  </furnitureGroup>
  <pieceOfFurniture level='up' name='Wardrobe' visible='false' x='300' y='50' width='90' depth='60' height='200'/>
  <pieceOfFurniture level='down' name='Sofa' x='200' y='100' width='200' depth='90' height='80'/>
  <doorOrWindow level='up' name='Door' x='300' y='305' width='90' depth='14' height='210'/>
  <doorOrWindow level='up' name='Fenêtre' x='410' y='150' angle='1.5707964' elevation='90' width='100' depth='25'
    height='120'/>
  <room level='up' name='Chambre'>
    <point x='0' y='0'/><point x='400' y='0'/><point x='400' y='300'/><point x='0' y='300'/>
  </room>
</home>"""


def home(tmp_path, text=HOME, entry="Home.xml"):
    with zipfile.ZipFile(tmp_path / "My Home.SH3D", "w") as archive:
        archive.writestr(entry, text)
    return read_examples([tmp_path])


def mesh(uid, kind, *corners):
    return {
        "uid": uid,
        "type": kind,
        "xyz": [value for corner in corners for value in corner],
        "faces": [0, 1, 2, 0, 2, 3],
    }


def child(ref, pos=(0, 0, 0), degrees=0, scale=(1, 1, 1)):
    half = math.radians(degrees) / 2
    return {"ref": ref, "pos": list(pos), "rot": [0, math.sin(half), 0, math.cos(half)], "scale": list(scale)}


HOUSE = {
    "furniture": [
        {"uid": "1/model", "jid": "a", "title": "bed/king-size bed", "size": [1.8, 2.1, 1.0]},
        {"uid": "2/model", "jid": "b", "category": "Wardrobe", "bbox": [[1.0, 0.6, 2.1]]},
        {"uid": "3/model", "jid": "c"},
    ],
    "mesh": [
        mesh("f1", "Floor", (0, 0, 0), (4, 0, 0), (4, 0, 3), (0, 0, 3)),
        mesh("f2", "Floor", (0, 0, 3), (2, 0, 3), (2, 0, 5), (0, 0, 5)),
        mesh("c", "Ceiling", (0, 2.8, 0), (4, 2.8, 0), (4, 2.8, 3), (0, 2.8, 3)),
        mesh("d", "Door", (3, 0, -0.1), (3.9, 0, -0.1), (3.9, 2.1, 0), (3, 2.1, 0)),
    ],
    "scene": {
        "room": [
            {
                "type": "MasterBedroom",
                "instanceid": "MasterBedroom-1",
                "children": [
                    *map(child, ["f1", "f2", "c", "d", "3/model"]),
                    child("1/model", (1.05, 0, 1.5), 90),
                    child("2/model", (1, 0, 4.7), 180, (1.5, 1, 1)),
                ],
            }
        ]
    },
}


def house(tmp_path, data):
    (tmp_path / "house.json").write_text(json.dumps(data))
    return read_examples([tmp_path / "house.json"])


def test_a_sweet_home_room_is_read_in_our_frame(tmp_path):
    examples = home(tmp_path)
    (room,) = examples.rooms
    objects = {item.id: item for item in Scene.from_dict(room.to_dict()).objects}
    assert (room.room_type, room.height, room.extra["home"]) == ("bedroom", 2.4, "My Home")
    assert {key: item.support for key, item in objects.items()} == {
        "bed_0": "floor",
        "nightstand_0": "floor",
        "table_lamp_0": "nightstand_0",
        "door_0": "wall",
        "window_0": "wall",
    }
    assert objects["bed_0"].center == pytest.approx((1, -1.5, 0.35))
    assert objects["bed_0"].front == pytest.approx((1, 0), abs=1e-6)
    assert (*objects["door_0"].center[:2], *objects["door_0"].front) == pytest.approx((3, -2.975, 0, 1), abs=1e-6)
    assert examples.notes() == ["objects in no room: Sofa"]


@pytest.mark.parametrize(
    ("text", "entry", "message"),
    [
        (HOME, "Home", "Save it again"),
        (HOME[:400], "Home.xml", "not a Sweet Home 3D home"),
        (HOME.replace("x='100'", "x='NaN'"), "Home.xml", "the x of the pieceOfFurniture 'Lit à deux places'"),
        ("<home/>", "Home.xml", "it has no rooms"),
        (" " * (2**25 + 1), "Home.xml", "larger than the limit"),
    ],
    ids=range(5),
)
def test_a_home_that_cannot_be_read_says_why(text, entry, message, tmp_path):
    (cause,) = home(tmp_path, text, entry).unread
    assert message in cause


@pytest.mark.parametrize("height_second", [False, True])
def test_a_3d_front_room_is_read_in_our_frame(height_second, tmp_path):
    data = copy.deepcopy(HOUSE)
    if height_second:
        data["furniture"][0]["size"], data["furniture"][1]["bbox"] = [1.8, 1.0, 2.1], [1.0, 2.1, 0.6]
    examples = house(tmp_path, data)
    (room,) = examples.rooms
    objects = {item.category: item for item in room.objects}
    assert (room.room_type, room.height, len(room.floor), Polygon(room.floor).area) == ("bedroom", 2.8, 6, 16)
    assert objects.keys() == {"bed", "wardrobe", "door"}
    assert (*objects["bed"].center, *objects["bed"].front) == pytest.approx((1.05, -1.5, 0.5, 1, 0), abs=1e-6)
    assert (*objects["wardrobe"].size, *objects["wardrobe"].front) == pytest.approx((1.5, 0.6, 2.1, 0, 1), abs=1e-6)
    assert examples.notes() == ["3D-FRONT furniture without a name or a size: unnamed"]


def places(value):
    entries = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, entry in entries:
        yield value, key
        yield from places(entry)


@settings(max_examples=120)
@given(st.data())
def test_any_value_anywhere_in_a_house_is_read_or_reported(tmp_path_factory, data):
    broken = copy.deepcopy(HOUSE)
    holder, key = data.draw(st.sampled_from(list(places(broken))))
    holder[key] = data.draw(st.sampled_from([None, True, -1, 0, 1e30, math.nan, "", "x", [], [[]], {}]))
    examples = house(tmp_path_factory.getbasetemp(), broken)
    assert examples.rooms or examples.notes() or broken["scene"]["room"] in ([], {}, "")
    for room in examples.rooms:
        Scene.from_dict(room.to_dict())


def test_an_outline_is_found_in_triangles_that_repeat_and_meet_mid_edge():
    def rectangle(left, bottom, right, top):
        return [[(left, bottom), (right, bottom), (right, top)], [(left, top), (right, top), (left, bottom)]]

    triangles = np.array(2 * rectangle(0, 0, 4, 2) + rectangle(1, 2, 2, 3) + rectangle(2, 2, 4, 3), dtype=float)
    assert set(outline_of(triangles)) == {(0, 0), (4, 0), (4, 3), (1, 3), (1, 2), (0, 2)}


def test_a_threshold_is_no_part_of_a_room_but_a_pillar_is():
    def outline(out):
        return [(0, 0), (1, 0), (1, -out), (2, -out), (2, 0), (4, 0), (4, 3), (0, 3)]

    assert set(simplified(outline(0.1))) == {(0, 0), (4, 0), (4, 3), (0, 3)}
    assert len(simplified(outline(-0.1))) == 8


def test_lines_are_read_however_they_were_saved_and_a_bad_one_costs_no_other(tmp_path):
    line = json.dumps(classroom(0).to_dict()).replace('"bookshelf"', '"Bookcase"')
    (tmp_path / "rooms.JSONL").write_bytes(f"{line}\r\n\r\n[]\r\n{line}".encode("utf-8-sig"))
    examples = read_examples([tmp_path, tmp_path / "rooms.JSONL"])
    assert [[item.category for item in room.objects] for room in examples.rooms] == 2 * [
        [item.category for item in classroom(0).objects]
    ]
    assert "line 3: a scene document must be" in examples.unread[0]


@pytest.mark.parametrize(
    ("split", "kept"), [("train", ["Train", None]), ("test", ["TEST"]), (None, ["Train", "TEST", "val", None])]
)
def test_splits_are_kept_apart(split, kept, tmp_path):
    documents = [classroom(0).to_dict() | {"split": name} for name in ("Train", "TEST", "val", None)]
    (tmp_path / "rooms.json").write_text(json.dumps(documents))
    select(examples := read_examples([tmp_path]), split=split)
    assert [room.extra["split"] for room in examples.rooms] == kept
