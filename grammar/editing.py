"""Changing a room that someone is working on. Faults among the objects that stay are theirs, and are no obstacle."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..scene import surfaces as built_in
from ..scene.document import Scene, SceneObject, valid_seed
from ..scene.errors import InputError
from ..scene.family import held_by_pins, only, with_loads
from ..scene.look import design_of
from ..scene.stock import asset_of
from .model import Model, mount_of
from .model_file import shipped_model
from .parse_tree import APPLIANCES
from .request import Request
from .resting import Surfaces
from .sampler import Job, NoPlaceError, furnish
from .shell import given_shell


def regenerate(scene: Scene, seed: int, *, model: Model | None = None, surfaces: Surfaces = built_in.surfaces) -> Scene:
    """The same walls, doors, windows and pinned objects, and all else sampled around them."""
    job = job_for(scene, seed, model, surfaces)
    return _in_place_of(scene, furnish(job, given_shell(scene, scene.wall_height)), seed)


def add(
    scene: Scene,
    categories: Sequence[str],
    seed: int,
    *,
    model: Model | None = None,
    surfaces: Surfaces = built_in.surfaces,
) -> Scene:
    """One more of each category, with what belongs to it: a desk brings its chair. Nothing else changes."""
    return _extended(scene, categories, job_for(scene, seed, model, surfaces), (), {})


def resample(
    scene: Scene,
    ids: Collection[str],
    seed: int,
    *,
    model: Model | None = None,
    surfaces: Surfaces = built_in.surfaces,
) -> Scene:
    """New objects of the same categories in place of these, and of what rests on them. Pinned ones stay.

    Where the room is too full for a new one, the old place and size are kept, with another design.
    """
    job = job_for(scene, seed, model, surfaces)
    chosen = set(ids) - held_by_pins(scene.objects)
    if not chosen:
        raise InputError("all that is chosen is pinned, or holds something that is")
    gone = with_loads(scene.objects, chosen)
    staying = only(scene.objects, {item.id for item in scene.objects} - gone)
    mounts = defaultdict(list)  # a plant from a shelf comes back as one for a shelf
    for item in (item for item in scene.objects if item.id in chosen and item.support not in gone):
        mounts[item.category].append(mount_of(item))
    categories = [category for category, each in mounts.items() for _ in each]
    # A vanity unit comes back with a basin, though a sink may also stand on the floor.
    fitted = {item.category for item in scene.objects if item.support in gone} & APPLIANCES
    others = {t.category for t in job.model.terminals if t.mount != "surface"} - fitted
    try:
        return _extended(replace(scene, objects=staying), categories, job, others, mounts)
    except NoPlaceError:
        if any(asset_of(item) for item in scene.objects if item.id in chosen):  # a library's model has one design
            raise
    return replace(scene, objects=[_next_design(item) if item.id in chosen else item for item in scene.objects])


def job_for(scene: Scene, seed: int, model: Model | None, surfaces: Surfaces) -> Job:
    model = model or shipped_model()
    if scene.room_type is None:
        raise InputError(f"{scene.name!r} has no room type, so the grammar cannot furnish it")
    kind = model.room(scene.room_type)
    rng = np.random.default_rng([valid_seed(seed), zlib.crc32(kind.name.encode())])
    return Job(model, kind, seed, Request.read(model, kind, (), ()), surfaces, rng, forgiving=True)


def _next_design(item: SceneObject) -> SceneObject:
    return replace(item, extra=item.extra | {"design": design_of(item) + 1})


def _extended(
    scene: Scene, categories: Sequence[str], job: Job, unchanged: Collection[str], mounts: Mapping[str, Sequence[str]]
) -> Scene:
    """The new pieces bring nothing of the `unchanged` categories."""
    have = Counter(item.category for item in scene.objects)
    wanted = Request.read(job.model, job.kind, Counter(categories).items(), ()).counts
    counts = {category: have[category] + count for category, count in wanted.items()}
    counts = {category: have[category] for category in sorted(unchanged)} | counts
    label = ", ".join(f"{count} more {category}" for category, count in wanted.items())
    shell = given_shell(scene, scene.wall_height, keep=[item.id for item in scene.objects])
    made = furnish(replace(job, request=Request(counts, [], label, mounts), only_asked=True), shell)
    return _in_place_of(scene, made, scene.seed)


def _in_place_of(scene: Scene, made: Scene, seed: int | None) -> Scene:
    """The new objects, in a document that keeps the old one's own fields."""
    name = made.name if seed != scene.seed else scene.name
    return replace(
        scene, objects=made.objects, height=made.height, name=name, seed=seed, extra=scene.extra | made.extra
    )
