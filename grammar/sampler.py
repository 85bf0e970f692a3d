"""From a room type and a seed to a sound room."""

import copy
import itertools
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from ..scene import surfaces as built_in
from ..scene.document import Scene, SceneObject, read_scene, valid_seed
from ..scene.errors import InputError
from ..scene.rules import check
from ..scene.walking import Person
from .anneal import arrange
from .chain import Chain
from .cliques import wrapped
from .layout import CENTER, CORE, SIZE, SUPPORTER, YAW, Layout
from .model import Model, RoomType
from .model_file import read_model, shipped_model
from .parse_tree import ParseTree
from .request import Request
from .resting import Surfaces
from .shell import Shell, draw_shell, given_shell, sized_shell
from .slots import seat_groups

ATTEMPTS = 40
_TREES_AN_ATTEMPT = 8
# Stouter and shorter of arm than the rules' person, so that rooms are comfortable; the second is for tight rooms.
_AT_EASE = Person(radius=0.29, reach=0.52, lean=0.0, cell=0.05)
_SQUEEZING = Person(radius=0.26, reach=0.54, lean=0.0, cell=0.03)


def sample_room(
    room_type: str,
    seed: int = 0,
    *,
    size: Sequence[float] | None = None,
    room: Scene | str | Path | None = None,
    include: Mapping[str, int | None] | None = None,
    exclude: Iterable[str] = (),
    model: Model | str | Path | None = None,
    surfaces: Surfaces = built_in.surfaces,
) -> Scene:
    """Sample a furnished room that passes `check`. The same arguments give the same room.

    Args:
        size: Width and depth of a rectangular floor in metres, and optionally the height.
        room: A scene, or its file, whose walls, doors, windows and pinned objects are kept.
        include: The exact number of objects by category; None stands for at least one.
        exclude: Categories to leave out.
        model: A model, or its file, in place of the shipped one.
        surfaces: Where things can rest on an object, if its mesh is not the built-in one.

    Raises:
        InputError: An argument cannot be used, or the request cannot be met.
    """
    seed = valid_seed(seed)
    model = model if isinstance(model, Model) else read_model(model) if model else shipped_model()
    kind = model.room(room_type)
    request = Request.read(model, kind, (include or {}).items(), [exclude] if isinstance(exclude, str) else exclude)
    rng = np.random.default_rng([seed, zlib.crc32(kind.name.encode())])
    fixed = _fixed_shell(kind, size, room, rng)
    least_area = request.least_area(model)
    if fixed:
        _refuse_the_impossible(fixed, request, least_area)

    failures: Counter[str] = Counter()
    growth = max(1, np.sqrt(3 * least_area / kind.size.high[:2].prod()))
    for attempt in range(ATTEMPTS):
        # After a failure the room takes less and smaller furniture; a floor that was not given grows as well.
        squeeze = float(np.clip((attempt - 2) / 20, 0, 1))
        shell = fixed or draw_shell(kind, rng, growth)
        layout = _unplaced(model, kind, shell, request, squeeze, surfaces, rng)
        person = _SQUEEZING if fixed and squeeze > 0.5 and layout.floor.area < 40 else _AT_EASE
        if misfits := arrange(Chain(layout, person, rng), surfaces):
            failures[f"no place was found for a {layout.categories[misfits[0]]}"] += 1
            growth *= 1.04 if attempt > 1 and not layout.resting[misfits[0]] else 1
            continue
        scene = Scene(
            shell.outline, _objects(layout), shell.height, f"{kind.name.replace('_', ' ')} {seed}", kind.name, seed
        )
        faults = [f"it could not hold {part}" for part in request.unmet([item.category for item in scene.objects])]
        if not (faults := faults or [finding.message for finding in check(scene)]):
            return scene
        failures[faults[0]] += 1
    raise InputError(
        f"cannot fit a sound {kind.name}{f' with {request}' if request.asked else ''} into {layout.floor.area:.1f} m² "
        f"(seed {seed}, {ATTEMPTS} attempts): {failures.most_common(1)[0][0]}. Give it more floor, or ask for less."
    )


def _fixed_shell(
    kind: RoomType, size: Sequence[float] | None, room: Scene | str | Path | None, rng: np.random.Generator
) -> Shell | None:
    height = round(float(kind.size.draw(rng)[2]), 2)
    if size is not None and room is not None:
        raise InputError("a size and a room cannot both be given: the room has its own size")
    if room is not None:
        return given_shell(room if isinstance(room, Scene) else read_scene(room), height)
    return None if size is None else sized_shell(size, height)


def _refuse_the_impossible(shell: Shell, request: Request, least_area: float) -> None:
    if least_area > (area := shell.walls().area):
        raise InputError(
            f"cannot fit {request} into {area:.1f} m²: that furniture alone covers {least_area:.1f} m² or more"
        )
    for category, kept in Counter(item.category for item in shell.kept).items():
        if kept > request.counts.get(category, kept):
            raise InputError(f"{category}={request.counts[category]} is asked for, but the given room keeps {kept}")


def _unplaced(
    model: Model,
    kind: RoomType,
    shell: Shell,
    request: Request,
    squeeze: float,
    surfaces: Surfaces,
    rng: np.random.Generator,
) -> Layout:
    """Of a few parse trees, the first that meets the request unchanged and is not bare; failing that, the nearest."""
    floor, trees = shell.walls(), []
    for _ in range(_TREES_AN_ATTEMPT):
        tree = ParseTree(model, kind, floor.area, squeeze, request.excluded, shell.kept)
        tree.grow(rng)
        trees.append(((request.apply(tree, surfaces, rng), tree.bareness()), tree))
        if not any(trees[-1][0]):
            break
    tree = min(trees, key=lambda entry: entry[0])[1]
    tree.mark_required()
    tree.thin_out()
    anchors = seat_groups(tree, rng)
    return Layout(model, floor, shell.height, tree.pieces, anchors)


def _objects(layout: Layout) -> list[SceneObject]:
    taken = {piece.kept.id for piece in layout.pieces if piece.kept}
    numbers: dict[str, itertools.count[int]] = {}
    ids = {}
    for index in np.flatnonzero(layout.present).tolist():
        piece = layout.pieces[index]
        fresh = (f"{piece.category}_{number}" for number in numbers.setdefault(piece.category, itertools.count()))
        ids[index] = piece.kept.id if piece.kept else next(name for name in fresh if name not in taken)
    rows = layout.rows.copy()
    rows[:, YAW] = -wrapped(-rows[:, YAW])
    objects = []
    for index, object_id in ids.items():
        piece, row = layout.pieces[index], rows[index]
        center, size = (tuple((row[part].round(4) + 0.0).tolist()) for part in (CENTER, SIZE))
        support = ids.get(int(row[SUPPORTER]), piece.terminal.mount)
        extra = {"group": ids[int(row[CORE])]} if row[CORE] >= 0 else {}
        made = SceneObject(
            object_id, piece.category, piece.name, center, size, round(float(row[YAW]), 6) + 0.0, support, extra
        )
        objects.append(copy.deepcopy(piece.kept) or made)
    return objects
