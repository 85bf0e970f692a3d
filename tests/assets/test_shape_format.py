"""Shapes given as parts: what is refused, what is drawn, and how a document carries them."""

import json
import re

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from scenewright.assets import (
    build_mesh,
    check_shape,
    lacking_shapes,
    mark_stand_ins,
    shape_reference,
    shapes_of,
    store_shapes,
    style_for,
)
from scenewright.assets.recipe import KINDS, MAX_PARTS, MAX_TRIANGLES, SETTINGS, SOLIDS, STEPS
from scenewright.assets.recipe_materials import STOCK_NAMES
from scenewright.scene import Scene, SceneObject
from scenewright.scene.errors import InputError

STYLE = style_for(Scene([], seed=0))
EXAMPLE = json.loads(re.search("```json(.*?)```", shape_reference(), re.DOTALL).group(1))


def shape(*parts, **fields):
    return {"main": "paint:808080", "parts": list(parts), **fields}


def mesh_of(data, size=(1, 1, 1), **extra):
    item = SceneObject("a", "thing", "thing", (0, 0, 0), size, extra={"shape": "it", **extra})
    return build_mesh(item, STYLE, {"it": check_shape(data)})


def volume(mesh):
    return np.linalg.det(mesh.vertices.astype(float)[mesh.triangles]).sum() / 6


def scene_of(*names):
    objects = [SceneObject(f"o{i}", name, name, (0, 0, 0.45), (0.6, 0.6, 0.9)) for i, name in enumerate(names)]
    return Scene([(0, 0), (4, 0), (4, 4), (0, 4)], objects)


@pytest.mark.parametrize(
    ("part", "share"),
    [
        ("box main 1 2@3 0:1", 1),
        ("box main 1 1 1 taper 0", 1 / 3),
        ("cylinder main 1 1 1 along -y", np.pi / 4),
        ("cone main 1 1 1 along x", np.pi / 12),
        ("sphere main 1 1 1", np.pi / 6),
        ("dome main 1 1 1", np.pi / 6),
        ("roof main 1 1 1", 0.5),
        ("wedge main 1 1 1", 0.5),
        ("lathe main 1,1 1,0", np.pi / 4),
        ("lathe main .5,0 1,0 1,1 .5,1 .5,0", 0.75 * np.pi / 4),
        ("tube main .5 0,0,0 0,0,1", 0.75),
        ("box main 1@1 1 1 mirror x", 2 / 3),
        *((f"extrude main {axis} 0:1 0,0 0,2 1,2 1,1 2,1 2,0", 0.75) for axis in "xyz"),
    ],
)
def test_a_part_faces_outward_and_has_its_volume(part, share):
    assert volume(mesh_of(shape(part))) == pytest.approx(share, rel=0.04)


@pytest.mark.parametrize(("axis", "corner"), [("x", (1, 2)), ("y", (0, 2)), ("z", (0, 1))])
def test_an_outline_is_not_mirrored(axis, corner):
    vertices = mesh_of(shape(f"extrude main {axis} 1 0,0 1,0 0,1")).vertices + np.array([0.5, 0.5, 0])
    assert vertices[:, corner].sum(axis=1).max() == pytest.approx(1)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.integers(1, 9), min_size=3, max_size=20))
def test_a_concave_outline_is_covered_exactly(radii):
    angles = np.linspace(0, 2 * np.pi, len(radii), endpoint=False)
    points = (np.column_stack([np.cos(angles), np.sin(angles)]) * np.array(radii)[:, None]).round(3)
    mesh = mesh_of(
        shape("extrude main z 1 " + " ".join(f"{x:f},{y:f}" for x, y in points)), (*np.ptp(points, axis=0), 1)
    )
    assert volume(mesh) == pytest.approx(shapely.Polygon(points).area, rel=1e-3)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (shape("bxo main 1 1 1"), "part 1.*unknown kind of part 'bxo'. Nearest: box"),
        (shape("box main 1 1 1", "box mian 1 1 1"), "part 2.*unknown material 'mian'. Nearest: main"),
        (shape("box second 1 1 1"), "unknown material 'second'"),
        (shape("box main 1 1"), "argument 3: it is missing"),
        (shape("box main 1 1 0"), "has no length"),
        (shape("box main 1 1 nan"), "not a plain number"),
        (shape("box main 1 1 2*3"), "not a plain number"),
        (shape("box main 1 1 1 1"), "one argument too many"),
        (shape("box main 1 1 1 rotate 0 0 9"), "unknown modifier 'rotate'"),
        (shape("box main 1 1 1 bend 1"), "bend is only for"),
        (shape("box wood:12 1 1 1"), "six hex digits"),
        (shape("lathe main -1,0 1,1"), "radii"),
        (shape("tube main .1 0,0,0 0,0,0"), "2 to 64 different points"),
        (shape("extrude main z 1 0,0 1,1 1,0 0,1"), "crosses itself"),
        (shape("use flux_capacitor 1 1 1"), "unknown built-in shape"),
        (shape("light bulb 0,0,0 100"), "not a light"),
        (shape("sphere main 1 1 1 around 500 around 500 around 500"), "limit of 40,000 triangles"),
        (shape("sphere main 1 1 1 row x 99999 .001"), "limit of 40,000 triangles"),
        (shape("sphere main 1 1 1 around 400 around 4"), "limit is 40,000"),
        (shape(*["box main 1 1 1"] * (MAX_PARTS + 1)), "limit is 80"),
        (shape("box main 1 1 1", turns="yes"), "'any' or 'never'"),
        (shape("box main 1 1 1", code="import os"), "unknown field 'code'"),
        ({"parts": ["box main 1 1 1"]}, "main must be text"),
        ([], "must be an object"),
    ],
)
def test_a_faulty_shape_is_refused_with_its_cause(data, message):
    with pytest.raises(InputError, match=message):
        check_shape(data)


WORDS = [
    *STEPS,
    *SETTINGS,
    "main",
    "x",
    "xy",
    "0",
    "1",
    "3",
    ".5",
    "-2",
    "0:1",
    "1@2",
    "1,0",
    "0,1",
    "1,1",
    "0,0,1",
    "1,0,0",
]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.sampled_from(list(KINDS)), st.sampled_from(["", "1 2 3"]), st.lists(st.sampled_from(WORDS), max_size=5))
def test_any_line_is_refused_or_fills_its_box(kind, box, words):
    try:
        mesh = mesh_of(shape(" ".join([kind, "main", box, *words])), (2, 1, 0.5))
    except InputError:
        return
    np.testing.assert_allclose(np.ptp(mesh.vertices, axis=0), (2, 1, 0.5), atol=1e-4)


def test_a_longer_fence_gets_more_posts_of_the_same_width():
    def knobs(width):
        mesh = mesh_of(EXAMPLE, (width, 0.115, 1.2))
        brass = [material.finish for material in mesh.materials].index("metal")
        x = np.sort(mesh.vertices[mesh.triangles[mesh.material_indices == brass]][..., 0].ravel())
        return [np.ptp(knob) for knob in np.split(x, np.flatnonzero(np.diff(x) > 0.2) + 1)]

    assert knobs(12) == pytest.approx([0.1] * 11, abs=0.01)
    assert len(knobs(2)) == 3
    assert len(mesh_of(EXAMPLE, (1000, 0.1, 1.2)).triangles) <= MAX_TRIANGLES


def test_a_colour_goes_to_the_nearer_of_the_shapes_own_materials():
    tree = {"main": "leaf:308030", "second": "wood:604020", "parts": ["box main 1 1 1", "box second 1 1 1@1"]}
    assert [m.color for m in mesh_of(tree, color="10FF10").materials] == ["10FF10", "604020"]
    assert [m.color for m in mesh_of(tree, color="8B4513").materials] == ["308030", "8B4513"]


def test_the_reference_names_every_word_of_the_format():
    named = set(re.findall("[a-z]+", " ".join(re.findall("`([^`]+)`", shape_reference().split("```")[2]))))
    assert {*SOLIDS, *KINDS, *SETTINGS, *STEPS, *STOCK_NAMES} <= named


def test_a_stored_shape_replaces_a_stand_in_and_survives_the_file():
    scene = scene_of("zibbet", "barrel", "zibbet")
    assert [item.id for item in lacking_shapes(scene)] == ["o0"]
    assert "'zibbet' (2)" in mark_stand_ins(scene)
    assert [item.extra.get("stand_in") for item in scene.objects] == [True, None, True]
    with pytest.raises(InputError, match="shape 'zibbet': part 1"):
        store_shapes(scene, {"zibbet": shape("box")})
    assert "shapes" not in scene.extra
    store_shapes(scene, {"zibbet": shape("cone main 1 1 1"), "absent": EXAMPLE})
    again = Scene.from_dict(json.loads(scene.to_json()))
    assert (mark_stand_ins(again), lacking_shapes(again), list(shapes_of(again))) == (None, [], ["zibbet"])
    assert volume(build_mesh(again.objects[0], STYLE, shapes_of(again))) == pytest.approx(0.324 * np.pi / 12, rel=0.03)


def test_an_object_that_names_no_known_shape_is_an_error():
    scene = scene_of("zibbet")
    scene.objects[0].extra["shape"] = "barel"
    with pytest.raises(InputError, match=r"'o0'.*Nearest: barrel"):
        shapes_of(scene)
