"""The same furniture in other places."""

from dataclasses import replace

import numpy as np

from ..scene import surfaces as built_in
from ..scene.boxes import Array, Boxes
from ..scene.document import MOUNTS, Scene, SceneObject
from ..scene.errors import InputError
from ..scene.family import carried, group_of, held_by_pins, with_loads, with_supporters
from ..scene.rules import new_faults
from ..scene.vocabulary import DECOR, OPENINGS
from .attempt import lay_out, placed_objects
from .densities import Sizes
from .editing import job_for
from .energy import SMALL_THING
from .layout import Layout
from .model import NIL, Model, Terminal
from .parse_tree import Piece, terminal_like
from .people import with_people
from .resting import Surfaces
from .sampler import Job
from .shell import Shell, given_shell
from .slots import anchor

_ATTEMPTS = 30
_PATIENCE = 4  # failures, after which a piece and its group stay where they are
_USUAL_OBJECTS = 80  # a larger room gets less patience, since each attempt takes longer
_INSEPARABLE = 100.0  # a worth at which a piece takes no address but its own core
_ELSEWHERE = 0.3  # metres
_WINDOW_FRAME = 0.04  # how far it reaches over furniture that stands at its wall


def rearrange(scene: Scene, seed: int, *, model: Model | None = None, surfaces: Surfaces = built_in.surfaces) -> Scene:
    """Every object keeps its id and size, and takes along what rests on it. Doors, windows and pinned objects stay."""
    job, shell = job_for(scene, seed, model, surfaces), given_shell(scene, scene.wall_height)
    fixed = held_by_pins(scene.objects)
    openings = {item.id for item in scene.objects if item.category in OPENINGS}
    fixed |= {item.id for item in scene.objects if {item.id, group_of(item)} & openings or item.support == "none"}
    failures: list[str] = []
    patience = min(_PATIENCE * _USUAL_OBJECTS / max(len(scene.objects), 1), _PATIENCE)
    for _ in range(_ATTEMPTS):
        staying = with_loads(scene.objects, fixed)
        made, misfits = _attempt(job, scene, shell, staying)
        if made and any(
            np.hypot(*np.subtract(new.center, old.center)[:2]) > _ELSEWHERE
            for new, old in zip(made.objects, scene.objects, strict=True)
            if old.support == "floor"
        ):
            return with_people(made, job.model, job.rng)
        failures += misfits[:1]
        if misfits and failures.count(misfits[0]) >= patience:
            fixed |= _whole_group(scene, misfits[0])
    raise InputError(f"no other sound arrangement was found for {scene.name!r}. Unpin something, or try another seed.")


def _attempt(job: Job, scene: Scene, shell: Shell, staying: set[str]) -> tuple[Scene | None, list[str]]:
    """The rearranged room, or else the ids that found no place."""
    pieces, anchors = _pieces(job, scene, staying)
    layout, ids = Layout(job.model, shell.walls(), shell.height, list(pieces.values()), anchors), list(pieces)
    misfits = lay_out(layout, job.surfaces, job.rng, tight=True) or np.flatnonzero(~layout.present).tolist()
    if misfits:
        return None, [ids[index] for index in misfits]
    before = {item.id: item for item in scene.objects}
    after = dict(before)
    for placed in placed_objects(layout, dict(enumerate(ids))):
        if not np.allclose(placed.size, before[placed.id].size, atol=2e-4):
            return None, [placed.id]
        for rider in with_loads(scene.objects, [placed.id]) - staying:
            after[rider] = carried(before[rider], before[placed.id], placed)
    made = replace(scene, objects=list(after.values()))
    faults = new_faults(made, [before[kept] for kept in before if kept in staying])
    culprits = {culprit for fault in faults for culprit in fault.objects}
    return None if faults else made, sorted(with_supporters(scene.objects, culprits) & (set(ids) - staying))


def _pieces(job: Job, scene: Scene, staying: set[str]) -> tuple[dict[str, Piece], dict[Piece, Array]]:
    """A piece for what stays, and for all else but what rests on furniture, each after its core."""
    items = {item.id: item for item in scene.objects if item.id in staying or item.support in MOUNTS}
    pieces: dict[str, Piece] = {}
    anchors: dict[Piece, Array] = {}
    for item in sorted(items.values(), key=lambda item: len(_cores(items, item))):
        core = None if item.id in staying else pieces.get(group_of(item) or "")
        terminal = terminal_like(item, job.model, job.kind, core.terminal if core else None)
        tops = [load.top for load in scene.objects if load.support == item.id and _minds_windows(load, item)]
        terminal = replace(terminal, headroom=max([terminal.headroom, *tops]))
        piece = Piece(_rigid(terminal, item, core), np.array(item.size), item.bottom * (item.support == "wall"), core)
        piece.kept = item if item.id in staying else None
        piece.required = True
        pieces[item.id] = piece
        if core and piece.stands:
            piece.row = None if terminal.slot and terminal.against_wall else "as it is"
            anchors[piece] = _anchor(piece, item, items[group_of(item) or ""])
    return pieces, anchors


def _minds_windows(load: SceneObject, holder: SceneObject) -> bool:
    """Loads ride along. A tall one should not end up in front of a window, nor one at the very back in its frame."""
    back = Boxes.of([holder]).pick(0).to_local(*Boxes.of([load]).corners()[0].T)[1].max()
    return bool(load.size[2] >= SMALL_THING or holder.size[1] / 2 - back < _WINDOW_FRAME)


def _rigid(terminal: Terminal, item: SceneObject, core: Piece | None) -> Terminal:
    """The terminal, for this one size and height."""
    slot, size = terminal.slot, np.array(item.size)
    if slot:
        slot = replace(slot, wider=float(size[0] - core.size[0]) if core else None, above=None, higher=None)
    if slot and item.support == "floor" and not terminal.against_wall:  # a chair is as askew as it should get
        slot = replace(slot, slack=0.0)
    rigid = replace(terminal, size=Sizes.between(size, size), slot=slot, stretch=0.0)
    # A picture whose sofa now stands under a window hangs elsewhere, but a hood stays over its stove.
    if terminal.mount != "floor" and (not core or (terminal.category in DECOR and NIL in terminal.address)):
        return replace(rigid, address={NIL: 1.0}, worth=0.0)
    return replace(rigid, worth=_INSEPARABLE)


def _anchor(piece: Piece, item: SceneObject, core: SceneObject) -> Array:
    """Where it now is in its core's frame. What stands at the wall across from its core may go nearer or farther."""
    slot = piece.terminal.slot
    if slot and piece.terminal.against_wall and slot.across:
        return anchor(slot, slot.sides[0], np.array(core.size), piece.size, slot.gap)
    x, y = Boxes.of([core]).pick(0).to_local(*item.center[:2])
    return np.array([x, y, y, item.yaw - core.yaw])


def _cores(items: dict[str, SceneObject], item: SceneObject) -> list[str]:
    """Its id, its core's, that one's core's, and so on."""
    chain = [item.id]
    while (core := group_of(items[chain[-1]])) in items and core not in chain:
        chain.append(core)
    return chain


def _whole_group(scene: Scene, member: str) -> set[str]:
    items = {item.id: item for item in scene.objects}
    root = _cores(items, items[member])[-1]
    return {item.id for item in scene.objects if _cores(items, item)[-1] == root}
