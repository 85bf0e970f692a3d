import codecs
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenewright.scene import InputError, Scene, check, draw_plan, read_scene
from scenewright.scene.vocabulary import CLASS_IDS, class_id

EXAMPLE = Path(__file__).parents[2] / "examples" / "bedroom.json"
TEXT = EXAMPLE.read_text()


def test_a_document_comes_back_whole_with_fields_that_we_do_not_know():
    data = json.loads(TEXT) | {"people": [{"position": [1, 1], "yaw": 0}], "note": "è"}
    data["objects"][2]["asset"] = {"library": "mine"}
    scene = Scene.from_dict(data)
    assert scene.to_dict() == data
    assert json.loads(scene.to_json()) == data


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + TEXT.encode(),
        TEXT.replace("\n", "\r\n\r\n").encode(),
        TEXT.encode("utf-16"),
        TEXT.replace('"seed": 7', '"seed": 7.0').replace('"version": 1', '"version": 1.0').encode(),
        TEXT.replace('"bedroom"', '"Bedroom"').replace('"floor"}', '"Floor"}').encode(),
        TEXT.replace('"category": "table_lamp"', '"category": "Table Lamp"').encode(),
        TEXT.replace("[0, 3.6]]", "[0, 3.6], [0, 0]]")
        .replace("[[0, 0], [4.2, 0]", "[[0, 0], [4.2, 0], [4.2, 0]")
        .encode(),
    ],
    ids=["bom", "crlf", "utf-16", "points", "case", "spaces", "closed outline"],
)
def test_a_file_as_people_save_it_reads_the_same(content, tmp_path):
    (tmp_path / "room.JSON").write_bytes(content)
    assert read_scene(tmp_path / "room.JSON") == read_scene(EXAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "version must be 1"),
        ('"seed": 7,', '"seed": 7', "line 7, column 3"),
        ('"seed": 7', '"seed": 7, "seed": 8', "'seed' appears twice"),
        ('"seed": 7', '"seed": -1', "seed must be a whole number"),
        ("[1.6, 2.1, 1.0]", "[1.6, NaN, 1.0]", r"'bed_0': size\[1\] must be a number"),
        ("[1.6, 2.1, 1.0]", "[1.6, -2.1, 1.0]", r"size\[1\] must be a number from 0"),
        ("[1.6, 2.1, 1.0]", "[1.6, 2.1]", "list of 3 numbers"),
        ('"support": "nightstand_0"', '"support": "nightstnd_0"', "Nearest: nightstand_0"),
        ('"support": "nightstand_0"', '"support": "table_lamp_0"', "rests on itself"),
        ('"id": "wardrobe_0"', '"id": "bed_0"', "two objects have the id 'bed_0'"),
        ("[4.2, 0], [4.2, 3.6]", "[4.2, 3.6], [4.2, 0]", "not a simple polygon"),
        ('"pinned": true', '"pinned": "no"', "true or false"),
        ('"pinned": true', '"color": "red"', "six hex digits"),
        ('"pinned": true', '"deep": ' + "[" * 200 + "]" * 200, "nested"),
        ('"pinned": true', '"deep": ' + "[" * 100_000, "nested"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named_with_its_file(old, new, message, tmp_path):
    assert old in TEXT
    (tmp_path / "room.json").write_text(TEXT.replace(old, new))
    with pytest.raises(InputError, match=f"room.json.*{message}"):
        read_scene(tmp_path / "room.json")


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=6,
)


@given(st.data())
def test_any_value_in_any_field_is_used_or_refused(data):
    document = json.loads(TEXT)
    holder = data.draw(st.sampled_from([document, *document["objects"]]))
    holder[data.draw(st.sampled_from(sorted(holder)))] = data.draw(
        junk | st.lists(st.floats(0, 9), min_size=3, max_size=3)
    )
    try:
        scene = Scene.from_dict(document)
    except InputError:
        return
    check(scene)
    assert draw_plan(scene, 200).ndim == 3
    assert Scene.from_dict(json.loads(scene.to_json())) == scene


def test_class_ids_never_change():
    assert [class_id(word) for word in ("wall", "door", "bed", "dumbbell", "suitcase")] == [1, 4, 6, 67, 85]
    assert max(CLASS_IDS.values()) < class_id("piano") == 34988 < 2**16
