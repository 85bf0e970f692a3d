"""What every mesh promises, checked on its triangles with ray casts."""

import itertools
import math
import random
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenewright.assets import Material, build_mesh, has_design, mesh_key, style_for
from scenewright.assets.build import draw, piece_for
from scenewright.assets.catalogue import DESIGNS, choose_design, suitable_designs
from scenewright.assets.parts import box
from scenewright.assets.samples import samples
from scenewright.scene import look, vocabulary
from scenewright.scene.document import Scene, SceneObject
from scenewright.scene.surfaces import surfaces
from scenewright.scene.vocabulary import CATEGORIES, LAMPS

STYLES = [style_for(Scene([], seed=seed, extra={"style": name})) for seed, name in enumerate(look.STYLES)]
SAMPLES = {item.name: item for item in samples()}
# Finishes of parts that may have no thickness.
SHEETS = ("glass", "shade", "leaf", "fabric", "drape", "striped", "plaid", "tinted")


def names(*categories):
    return [name for name, item in SAMPLES.items() if item.category in categories]


def resized(name, size):
    return replace(SAMPLES[name], size=tuple(size))


def every_mesh(item, styles=None):
    """One for each design that could be chosen, in the traditional style and in one of the three plainer ones."""
    for index, design in enumerate(suitable_designs(piece_for(item, STYLES[0]))):
        for style in styles or (STYLES[3], STYLES[(index + len(item.name)) % 3]):
            yield f"{design.draw.__name__}, {style.family}, {item.size}", draw(design, piece_for(item, style)).to_mesh()


@cache
def sample_meshes(name):
    return list(every_mesh(SAMPLES[name]))


def corners(mesh, without=()):
    kept = np.array([material.finish not in without for material in mesh.materials])[mesh.material_indices]
    return mesh.vertices.astype(float)[mesh.triangles[kept]]


def normals(triangles):
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


def cast(triangles, points, toward=(0, 0, 1)):
    """Lines through `points`: per hit its line, its distance along `toward`, and if the face looks that way."""
    axis = np.array(toward) / np.linalg.norm(toward)
    side = np.cross(axis, (0.6, 0.8, 0) if abs(axis[2]) > 0.9 else (0, 0, 1))
    side /= np.linalg.norm(side)
    frame = np.array([side, np.cross(axis, side), axis]).T
    triangles, points = triangles @ frame, np.asarray(points) @ frame
    low, high, x, y = triangles.min(axis=1), triangles.max(axis=1), points[:, :1], points[:, 1:2]
    line, face = np.nonzero((x >= low[:, 0]) & (x <= high[:, 0]) & (y >= low[:, 1]) & (y <= high[:, 1]))
    spokes = triangles[face] - points[line, None]
    after, before = spokes[:, [1, 2, 0]], spokes[:, [2, 0, 1]]
    weights = after[..., 0] * before[..., 1] - after[..., 1] * before[..., 0]
    total = weights.sum(axis=1)
    hit = ((weights > 0).all(axis=1) | (weights < 0).all(axis=1)) & (np.abs(total) > 1e-14)
    return line[hit], (weights * spokes[..., 2]).sum(axis=1)[hit] / total[hit], total[hit] > 0


def scatter(x, y, z, count, seed=0):
    """Random points in a box, a quarter of them drawn to its edges and corners."""
    shares = np.random.default_rng(seed).uniform(-0.15, 1.15, (count, 3)).clip(1e-4, 1 - 1e-4)
    low, high = np.array([x, y, z], dtype=float).T
    return low + shares * (high - low)


def assert_fills_its_box(mesh, size, label=""):
    half = np.array(size) / 2
    assert np.isfinite(mesh.vertices).all(), label
    for found, wanted in zip((mesh.vertices.min(axis=0), mesh.vertices.max(axis=0)), (-half, half), strict=True):
        np.testing.assert_allclose(found - (0, 0, half[2]), wanted, atol=1.1e-4, err_msg=label)
    assert 0 < len(mesh.triangles) < 80_000, label
    assert np.linalg.norm(normals(corners(mesh)), axis=1).min() > 0, label


def assert_has_its_surfaces(mesh, item, label):
    triangles = corners(mesh)
    for patch in surfaces(item.category, item.name, item.size):
        points = scatter(patch.x, patch.y, (patch.z, patch.z), 60)
        if patch.round:
            points[:, :2] /= np.hypot(points[:, :1] / patch.x[1], points[:, 1:2] / patch.y[1]).clip(1)
        line, rise, up = cast(triangles, points)
        level = len(set(line[up & (np.abs(rise) <= 0.002)])) / len(points)
        assert level == 1 or (level > 0.1 and label.startswith("gas_range")), f"{label}: nothing at {patch}"  # a grate
        assert not ((rise > 0.002) & (rise < patch.headroom - 1e-4)).any(), f"{label}: something over {patch}"


def coincident_faces(mesh):
    """Points in the open air where two faces lie in one plane and look the same way."""
    triangles = corners(mesh)
    normal = normals(triangles)
    normal /= np.linalg.norm(normal, axis=1, keepdims=True)
    planes = np.column_stack([normal * 1e3, (normal * triangles[:, 0]).sum(axis=1) * 5e4 + 0.123]).round()
    # A sweep along each plane pairs only the triangles whose spans overlap.
    plane = np.unique(planes @ (1, 2003, 2003**2, 2003**3), return_inverse=True)[1]
    spans = 100 * plane[:, None] + triangles @ (1, 0.0013, 0.0017)
    order = np.argsort(spans.min(axis=1))
    later = np.searchsorted(spans.min(axis=1)[order], spans.max(axis=1)[order] - 1e-7) - np.arange(len(order)) - 1
    first = np.repeat(np.arange(len(order)), later.clip(0))
    second = first + 1 + np.arange(len(first)) - np.searchsorted(first, first)
    first, second = order[first], order[second]
    low, high = triangles.min(axis=1), triangles.max(axis=1)
    near = (np.minimum(high[first], high[second]) - np.maximum(low[first], low[second]) > 1e-5).sum(axis=1) >= 2
    first, second = np.append(first[near], second[near]), np.append(second[near], first[near])
    probes = (
        np.array([(0.31, 0.33, 0.36), (0.93, 0.04, 0.03), (0.03, 0.93, 0.04), (0.04, 0.03, 0.93)]) @ triangles[first]
    )
    inward = np.cross(normal[second, None], np.roll(triangles[second], -1, axis=1) - triangles[second])
    inward /= np.linalg.norm(inward, axis=2, keepdims=True)
    margin = probes @ inward.transpose(0, 2, 1) - (inward * triangles[second]).sum(axis=2)[:, None]
    pair, probe = np.nonzero((margin > 1e-4).all(axis=2))
    points = probes[pair, probe] + 1e-4 * normal[first[pair]]
    points = points[:: 1 + len(points) // 100]
    line, distance, leaving = cast(triangles, points, (0.13, -0.31, 0.94))
    depth_inside = np.bincount(line, (distance > 0) * np.where(leaving, 1, -1), len(points))
    return points[depth_inside <= 0]


def test_every_category_has_a_design_and_the_samples_reach_them_all():
    assert all(map(has_design, CATEGORIES))
    assert set(DESIGNS) == set(CATEGORIES)
    reached = {d.draw for item in SAMPLES.values() for s in STYLES for d in suitable_designs(piece_for(item, s))}
    assert reached == {design.draw for designs in DESIGNS.values() for design in designs}


def portrait(mesh, size):
    """How near the mesh is and what it is made of, along rays from the front and above; -9 where they miss."""
    points = scatter((-size[0] / 2, size[0] / 2), (-size[1] / 2, size[1] / 2), (0, size[2]), 500)
    nearest, triangles = np.full((len(mesh.materials), len(points)), -9.0), corners(mesh)
    for index, material in enumerate(mesh.materials):
        if material.finish != "glass":
            line, distance, _ = cast(triangles[mesh.material_indices == index], points, (0.35, -0.85, 0.4))
            np.maximum.at(nearest[index], line, distance)
    made_of = np.array([str(material) for material in mesh.materials])[nearest.argmax(axis=0)]
    return nearest.max(axis=0), np.where(nearest.max(axis=0) > -9, made_of, "")


FURNITURE = vocabulary.OPENINGS + vocabulary.SEATS_AND_BEDS + vocabulary.TABLES + vocabulary.STORAGE
FURNITURE += vocabulary.FIXTURES + LAMPS + vocabulary.EQUIPMENT + ("rug", "curtain", "mirror", "plant", "range_hood")
USUAL = {category: names(category)[0] for category in FURNITURE} | {"box": "box", "plant": "potted plant"}
del USUAL["towel"]
VARIANTS = [
    "vanity",
    "round dining table",
    "round side table",
    "round pouffe",
    "pendant lamp",
    "roller blind",
    "cupboard",
    "garage door",
    "filing cabinet",
    "tool cabinet",
    "storage cabinet",
    "pantry cabinet",
    "kitchen island",
]


@pytest.mark.parametrize("name", [*USUAL.values(), *VARIANTS])
def test_asking_for_another_design_gives_three_that_differ_to_the_eye(name):
    item, style = SAMPLES[name], STYLES[len(name) % 4]
    count = len(suitable_designs(piece_for(item, style)))
    meshes = [build_mesh(replace(item, extra={"design": number}), style) for number in range(count)]
    views = [portrait(mesh, item.size) for mesh in meshes]

    def differ(first, second):
        """In a tenth of what shows: in depth by 3 mm, or in what it is made of."""
        (near, made_of), (other, other_made_of) = views[first], views[second]
        changed = (np.abs(near - other) > 0.003) | (made_of != other_made_of)
        return changed.sum() > 0.1 * (np.maximum(near, other) > -9).sum()

    trios = itertools.combinations(range(count), 3)
    assert any(all(differ(*pair) for pair in itertools.combinations(trio, 2)) for trio in trios)


@pytest.mark.parametrize(
    ("like", "name", "finishes"),
    [("dining chair", "wooden chair", {"wood", "paint"}), ("sofa", "leather sofa", {"leather"})],
)
def test_a_name_can_ask_for_a_material(like, name, finishes):
    for style in STYLES:
        mesh = build_mesh(replace(SAMPLES[like], name=name), style)
        assert mesh.materials[np.bincount(mesh.material_indices).argmax()].finish in finishes


def test_furniture_keeps_its_design_when_it_is_resized():
    for style in STYLES:
        chosen = {choose_design(piece_for(resized("sofa", (width, 0.9, 0.85)), style)) for width in (1.7, 2, 2.3, 2.6)}
        assert len(chosen) == 1
        assert style.family in (chosen.pop().styles or style.family)


@pytest.mark.parametrize("category", CATEGORIES)
def test_a_category_has_a_design_for_a_name_that_says_nothing(category):
    for size in ((0.1, 0.1, 0.1), (1, 0.5, 0.65), (1, 1, 2)):
        item = SceneObject("a", category, "thing", (0, 0, 0), size)
        assert all(suitable_designs(piece_for(item, style)) for style in STYLES)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_fills_its_box_and_has_its_surfaces(name):
    for label, mesh in sample_meshes(name):
        assert_fills_its_box(mesh, SAMPLES[name].size, label)
        assert_has_its_surfaces(mesh, SAMPLES[name], label)
        assert len(mesh.triangles) < (25_000 if name == "car" else 16_000), label


@pytest.mark.parametrize("name", [n for n, item in SAMPLES.items() if surfaces(item.category, n, item.size)])
def test_surfaces_are_there_at_other_sizes(name):
    rng = random.Random(name)
    for style in STYLES:
        item = resized(name, [round(side * rng.uniform(0.65, 1.6), 3) for side in SAMPLES[name].size])
        for label, mesh in every_mesh(item, [style]):
            assert_has_its_surfaces(mesh, item, label)


@pytest.mark.parametrize("name", SAMPLES)
def test_no_two_faces_coincide(name):
    for label, mesh in sample_meshes(name):
        assert not len(found := coincident_faces(mesh)), f"{label}: {found[:3].round(3).tolist()}"


def test_coincident_faces_are_found_only_where_they_show():
    def part(x, z):
        return box(Material("paint", "FFFFFF"), x, (0, 1), z, bevel=0)

    assert len(coincident_faces((part((0, 1), (0, 1)) + part((0.5, 2), (0.2, 0.8))).to_mesh()))
    assert not len(coincident_faces((part((0, 1), (0, 1)) + part((1, 2), (0, 1))).to_mesh()))


@pytest.mark.parametrize("name", SAMPLES)
def test_faces_look_outward(name):
    width, depth, height = SAMPLES[name].size
    points = scatter((-width / 2, width / 2), (-depth / 2, depth / 2), (0, height), 60)
    for label, mesh in sample_meshes(name):
        triangles = corners(mesh)
        solid = corners(mesh, without=SHEETS)
        for toward in ((0.4, -0.8, 0.45), (-0.5, -0.3, 0.8)):
            line, distance, _ = cast(triangles, points, toward)
            nearest = np.full(len(points), -np.inf)
            np.maximum.at(nearest, line, distance)
            line, distance, facing = cast(solid, points, toward)
            seen = distance > nearest[line] - 1e-9
            assert set(line[seen]) == set(line[seen & facing]), label


side = st.one_of(st.just(0.0), st.floats(1e-6, 0.1), st.floats(0.1, 3), st.floats(3, 1000))


@settings(max_examples=500, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(list(SAMPLES)), st.tuples(side, side, side), st.sampled_from(STYLES))
def test_any_size_gives_a_sound_mesh(name, size, style):
    assert_fills_its_box(build_mesh(resized(name, size), style), size)


@pytest.mark.parametrize("name", ["dining table", "desk"])
@pytest.mark.parametrize("size", [(0.8, 0.55, 0.72), (1.2, 0.6, 0.72), (1.5, 0.75, 0.75), (2.2, 1.0, 0.78)])
def test_a_table_leaves_room_for_chairs(name, size):
    right, back = size[0] / 2, size[1] / 2
    points = scatter((-right, right), (-back, back), (0, 0), 500)
    x, y = np.abs(points[:, :2].T)
    free = ((x < right - 0.13) | (y < back - 0.13)) & ((x < 0.36) | (name != "desk"))
    for label, mesh in every_mesh(resized(name, size)):
        assert cast(corners(mesh), points[free])[1].min() >= 0.64, label


@pytest.mark.parametrize("across", [0.8, 1.1, 1.5])
def test_a_round_table_keeps_its_foot_in(across):
    for label, mesh in every_mesh(resized("round dining table", (across, across, 0.72))):
        low = mesh.vertices[mesh.vertices[:, 2] < 0.64]
        assert np.hypot(low[:, 0], low[:, 1]).max() <= across / 2 - 0.25, label


@pytest.mark.parametrize("name", names("chair", "office_chair"))
@pytest.mark.parametrize("scale", [0.85, 1, 1.2])
def test_the_front_of_a_chair_goes_under_a_table(name, scale):
    item = resized(name, np.multiply(SAMPLES[name].size, scale))
    for label, mesh in every_mesh(item):
        assert mesh.vertices[mesh.vertices[:, 2] >= 0.63, 1].min() >= 0.22 - item.size[1] / 2, label


@pytest.mark.parametrize("name", names("door", "window"))
def test_an_opening_is_closed(name):
    width, depth, height = SAMPLES[name].size
    points = scatter((-width / 2, width / 2), (depth / 2, depth / 2), (0, height), 1500)
    for label, mesh in sample_meshes(name):
        for toward in ((0, -1, 0), (0.5, -1, 0.4), (-0.5, -1, -0.4)):
            assert len(set(cast(corners(mesh), points, toward)[0])) == len(points), label
        if name == "window":
            assert len(corners(mesh)) - len(corners(mesh, without=["glass"])) == 2, "one sheet of glass"
            assert len(set(cast(corners(mesh, without=["glass"]), points, (0, -1, 0))[0])) < 0.8 * len(points)


@pytest.mark.parametrize("depth", [0.1, 0.14])
def test_curtains_hang_clear_of_the_window_and_leave_its_middle_open(depth):
    for label, mesh in every_mesh(resized("curtains", (1.7, depth, 2.3))):
        below_rod = mesh.vertices[mesh.vertices[:, 2] < 2.25]
        assert below_rod[:, 1].max() < depth / 2 - 0.06, label
        assert np.abs(below_rod[:, 0]).min() > 0.4, label


@pytest.mark.parametrize("name", names(*LAMPS))
def test_a_bulb_is_in_free_air_and_its_light_gets_out(name):
    directions = np.random.default_rng(0).normal(size=(40, 3))
    least, most = (1500, 3000) if SAMPLES[name].category == "ceiling_lamp" else (250, 1000)
    for label, mesh in sample_meshes(name):
        assert least <= sum(bulb.lumens for bulb in mesh.bulbs) <= most, label
        opaque = corners(mesh, without=["shade"])
        for bulb in mesh.bulbs:
            hits = [cast(opaque, [bulb.position], toward)[1] for toward in directions]
            reach = np.array([found[found > 0].min(initial=math.inf) for found in hits])
            assert reach.min() > bulb.radius > 0.005, label
            assert np.isinf(reach).mean() > 0.15, label


@pytest.mark.parametrize("style", STYLES, ids=lambda style: style.family)
def test_the_units_of_a_kitchen_row_line_up(style):
    profiles = []
    for name in ("kitchen counter", "kitchen sink", "dishwasher", "stove"):
        for label, mesh in every_mesh(SAMPLES[name], [style]):
            if name != "stove" or label.startswith("built_in"):
                assert {style.worktop, style.fronts} <= set(mesh.materials), label
                points = [(0.0095 - SAMPLES[name].size[0] / 2, 0, z) for z in (0.05, 0.16, 0.6, 0.87, 0.898)]
                line, distance, _ = cast(corners(mesh), points, (0, -1, 0))
                profiles.append([distance[line == index].max() for index in range(len(points))])
    np.testing.assert_allclose(profiles, [profiles[0]] * 12, atol=5e-4)


def test_equal_objects_share_a_key_and_a_mesh():
    chair, style = SAMPLES["dining chair"], STYLES[0]
    twin = replace(chair, id="b", center=(3, 1, 0.4), yaw=2, support="rug_0", size=(0.46001, *chair.size[1:]))
    assert {mesh_key(chair, style)} == {mesh_key(twin, style)}
    np.testing.assert_array_equal(build_mesh(chair, style).vertices, build_mesh(twin, style).vertices)
    changes = [{"name": "x"}, {"category": "stool"}, {"size": (0.461, 0.52, 0.88)}, {"support": "wall"}]
    others = [replace(chair, **change) for change in [*changes, {"extra": {"color": "FF0000"}}]]
    assert len({mesh_key(item, style) for item in [chair, *others]} | {mesh_key(chair, STYLES[1])}) == 7


def test_a_colour_changes_the_main_material_and_nothing_else():
    plain = build_mesh(SAMPLES["sofa"], STYLES[0])
    red = build_mesh(replace(SAMPLES["sofa"], extra={"color": "#ff0000"}), STYLES[0])
    assert red.materials == (Material(plain.materials[0].finish, "FF0000"), *plain.materials[1:])
    np.testing.assert_array_equal(red.vertices, plain.vertices)


def test_an_unknown_category_gets_a_stand_in():
    item = SceneObject("a", "harp", "harp", (0, 0, 0), (0.5, 0.9, 1.7))
    assert_fills_its_box(build_mesh(item, STYLES[0]), item.size)
    assert not has_design("harp")


def test_a_wider_piece_gets_more_doors_and_not_wider_handles():
    def handles(width):
        meshes = dict(every_mesh(resized("wall cabinet", (width, 0.34, 0.7)), STYLES[:1]))
        (mesh,) = [mesh for label, mesh in meshes.items() if label.startswith("wall_cabinet")]
        return np.linalg.norm(normals(corners(mesh, without=["paint", "wood"])), axis=1).sum()

    assert handles(2.0) == pytest.approx(2 * handles(1.0), rel=0.01)
