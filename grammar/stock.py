"""Sampling a room with a library's furniture: terminals take the true sizes and the surfaces of its models."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from ..scene import surfaces as built_in
from ..scene.boxes import Array
from ..scene.document import Scene, read_scene, valid_seed
from ..scene.errors import InputError
from ..scene.stock import Asset, asset_of, fitted, largest, resize
from ..scene.surfaces import Surface
from ..scene.vocabulary import OPENINGS, SEATS, TABLES
from .densities import Sizes
from .model import Model, Terminal
from .model_file import read_model, shipped_model
from .resting import Surfaces
from .sampler import sample_room

_BUILT_IN_PLACE = (*OPENINGS, "counter", "wall_cabinet")  # made to measure for their walls
_CLEAR_OF_TABLE = 0.01
_PILLOW_REACH = 0.3  # a bed whose level part starts farther than this from its head has pillows of its own


class Stock(Protocol):
    def offers(self, category: str, name: str, mount: str, low: Array, high: Array) -> list[tuple[Asset, float]]:
        """The models that would do for this, each with its weight."""


def sample_stocked_room(
    stock: Stock | None,
    room_type: str,
    seed: int = 0,
    *,
    room: Scene | str | Path | None = None,
    model: Model | str | Path | None = None,
    **options: Any,
) -> Scene:
    """`sample_room` with the models of a library, at their true sizes. Built-in furniture makes up what it lacks."""
    model = model if isinstance(model, Model) else read_model(model) if model else shipped_model()
    room = room if isinstance(room, Scene | None) else read_scene(room)

    def make(stocked: Model, surfaces: Surfaces) -> Scene:
        return sample_room(room_type, seed, room=room, model=stocked, surfaces=surfaces, **options)

    return with_stock(stock, make, seed, room=room, model=model)


def with_stock(
    stock: Stock | None,
    make: Callable[[Model, Surfaces], Scene],
    seed: int,
    *,
    room: Scene | None,
    model: Model,
    surfaces: Surfaces = built_in.surfaces,
) -> Scene:
    """What `make` gives for a model whose terminals are a library's. `room` holds the objects that `make` keeps, and
    `surfaces` serves for all that is not a library's."""
    kept = {
        (item.category, item.name, *np.round(item.size, 4)): asset
        for item in (room.objects if room else [])
        if (asset := asset_of(item))
    }

    def sample(chosen: dict[str, Asset]) -> Scene:
        def all_surfaces(category: str, name: str, size: Sequence[float]) -> list[Surface]:
            if asset := kept.get((category, name, *np.round(size, 4))):
                return _usable(category, asset.surfaces_at(size), size)
            if asset := chosen.get(name):
                return _usable(category, list(asset.surfaces), size)
            return surfaces(category, name, size)

        scene = make(_stocked(model, chosen), all_surfaces)
        for item in scene.objects:
            if asset := chosen.get(item.name):
                item.name, item.extra["asset"] = item.name.rpartition(" #")[0], asset.to_dict()
                is_whole = np.greater_equal(item.size, np.array(asset.size) - 1e-4).all()
                resize(item, asset.size if is_whole else fitted(asset.size, item.size, 1.0))
        return scene

    if stock:
        # A model cannot shrink as built-in furniture does, so a tight room gets the smallest, and then none.
        for smallest in (False, True):
            try:
                return sample(_choose(stock, model, valid_seed(seed), smallest=smallest))
            except InputError:
                continue
    return sample({})


def _mark(terminal: Terminal) -> str:
    """A name by which the pieces of a stocked terminal are known while the room is sampled."""
    return f"{terminal.name} #{zlib.crc32(terminal.key.encode())}"


def _choose(stock: Stock, model: Model, seed: int, *, smallest: bool) -> dict[str, Asset]:
    """A model for each terminal. Terminals of one name draw alike, so twin beds and a set of chairs match."""
    chosen = {}
    for terminal in model.terminals:
        in_run = terminal.category == "sink" and "kitchen" in terminal.name
        if in_run or terminal.category in _BUILT_IN_PLACE or (terminal.slot and terminal.slot.wider is not None):
            continue
        offers = stock.offers(terminal.category, terminal.name, terminal.mount, terminal.size.low, terminal.size.high)
        if offers and smallest:
            chosen[_mark(terminal)] = min((asset for asset, _ in offers), key=lambda a: a.size[0] * a.size[1])
        elif offers:
            weights = np.array([weight for _, weight in offers])
            rng = np.random.default_rng([seed, zlib.crc32(terminal.name.encode())])
            chosen[_mark(terminal)] = offers[rng.choice(len(offers), p=weights / weights.sum())][0]
    return chosen


def _stocked(model: Model, chosen: dict[str, Asset]) -> Model:
    if not chosen:
        return model
    nodes = dict(model.nodes)
    pulled = {terminal.key: _pull_out(model, terminal, chosen) for terminal in model.terminals}
    for terminal in model.terminals:
        changes: dict[str, Any] = {}
        # What is laid before a seat stays where it was on the table.
        laid = [pulled[core.key] for core in model.cores[terminal.key] if terminal.mount == "surface"]
        if terminal.slot and (shift := max([pulled[terminal.key], *laid])):
            changes["slot"] = replace(terminal.slot, gap=(terminal.slot.gap[0] + shift, terminal.slot.gap[1] + shift))
        if terminal.slot and pulled[terminal.key]:
            changes["slot"] = replace(changes["slot"], gap=(changes["slot"].gap[0],) * 2)
        if asset := chosen.get(_mark(terminal)):
            size = np.ceil(np.maximum(asset.size, 0.001) * 1000 - 1e-6) / 1000
            size = np.where(
                size > 0.03, np.ceil(size * 100 - 1e-6) / 100, size
            )  # as the sampler rounds, but never down
            changes |= {"name": _mark(terminal), "size": Sizes.between(size, size), "square": False, "stretch": 0.0}
        nodes[terminal.key] = replace(terminal, **changes)
    return replace(model, nodes=nodes)


def _pull_out(model: Model, seat: Terminal, chosen: dict[str, Asset]) -> float:
    """How far a seat must move to be clear of its table. Only built-in seats and tables are made to interlock."""
    tables = [core for core in model.cores[seat.key] if core.category in TABLES]
    if seat.category not in SEATS or not seat.slot or seat.slot.gap[0] >= 0:
        return 0.0
    is_stocked = any(_mark(terminal) in chosen for terminal in (seat, *tables))
    return _CLEAR_OF_TABLE + 2 * seat.slot.slack - seat.slot.gap[0] if is_stocked else 0.0


def _usable(category: str, found: list[Surface], size: Sequence[float]) -> list[Surface]:
    """Nothing goes on a sofa's arms or a table's feet, and nothing on a bed but pillows, at its head."""
    if found and category in (*SEATS, *TABLES, "sofa"):
        return [patch for patch in found if abs(patch.z - largest(found).z) < 0.06]
    if category != "bed":
        return found
    at_head = [patch for patch in found if size[1] / 2 - patch.y[1] < _PILLOW_REACH and patch.y[1] - patch.y[0] > 1]
    return [replace(patch, y=(patch.y[1] - 0.5, patch.y[1])) for patch in at_head]
