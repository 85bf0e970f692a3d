"""Blender data for the library models of a document."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ..assets.library.stored import loadable_file
from ..assets.mesh import Bulb
from ..scene import InputError, SceneObject
from ..scene.boxes import Array
from ..scene.stock import Asset, stretch
from .datablocks import configure, readable
from .triangles import collection_corners, mesh_arrays

_MOST_CHANGE = 1.15  # in the proportions of a file since a document chose it
_BULBS = {  # height as a share of the lamp's, and lumens
    "table_lamp": (0.75, 450.0),
    "floor_lamp": (0.88, 900.0),
    "ceiling_lamp": (0.1, 1600.0),
    "wall_lamp": (0.5, 350.0),
}

Shown = bpy.types.Mesh | bpy.types.Collection


class Shelf:
    """One room's models. Each file is loaded once, and objects of one model and size share their data."""

    def __init__(self) -> None:
        self._loaded: dict[Asset, tuple[Shown, Array, Array]] = {}
        self._fitted: dict[tuple[Asset, tuple[float, ...]], Shown] = {}

    def new_object(self, name: str, item: SceneObject, asset: Asset) -> bpy.types.Object:
        """It fills the box, with its origin at the middle of its bottom. Raises `InputError` if the model is lost."""
        if (asset, item.size) not in self._fitted:
            self._fitted[asset, item.size] = self._fit(asset, np.maximum(item.size, 1e-4))
        shown = self._fitted[asset, item.size]
        made = bpy.data.objects.new(name, shown) if isinstance(shown, bpy.types.Mesh) else new_instance(name, shown)
        # Nothing tells which part of a model is its shade, so all of a lamp lets its bulb's light through.
        made.visible_shadow = item.category not in _BULBS
        return made

    def tidy(self) -> None:
        bpy.data.batch_remove([shown for shown, *_ in self._loaded.values() if isinstance(shown, bpy.types.Mesh)])

    def _fit(self, asset: Asset, size: Array) -> Shown:
        if asset not in self._loaded:
            self._loaded[asset] = _load(asset)
        shown, low, high = self._loaded[asset]
        matrix = into_box(np.reshape(asset.matrix, (3, 3)), low, high, size)
        if isinstance(shown, bpy.types.Mesh):
            mesh = shown.copy()
            mesh.transform(matrix)
            mesh.name = readable(asset.name)
            return mesh
        placed = new_instance(f"{asset.name} model", shown)
        placed.matrix_basis = matrix
        wrapper = bpy.data.collections.new(readable(asset.name))
        wrapper.objects.link(placed)
        return wrapper


def bulbs_of(item: SceneObject) -> tuple[Bulb, ...]:
    if item.category not in _BULBS:
        return ()
    share, lumens = _BULBS[item.category]
    return (Bulb((0.0, 0.0, min(share * item.size[2], item.size[2] - 0.1)), 0.04, lumens),)


def into_box(turn: Array, low: Array, high: Array, size: Array) -> Matrix:
    """The matrix that applies `turn`, and then fits the bounds that this gives into a box on the origin."""
    scale = np.where(high - low > 1e-6 * (high - low).max(), size / np.maximum(high - low, 1e-30), 1.0)
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = scale[:, None] * turn, -scale * low - size * [0.5, 0.5, 0]
    return Matrix(matrix.tolist())


def new_instance(name: str, collection: bpy.types.Collection) -> bpy.types.Object:
    made = bpy.data.objects.new(readable(name), None)
    configure(made, instance_type="COLLECTION", instance_collection=collection, empty_display_size=0.05)
    return made


def is_open(path: Path) -> bool:
    return bool(bpy.data.filepath) and path.resolve() == Path(bpy.data.filepath).resolve()


def loading(path: Path, **options: Any) -> Any:
    """A context of what a .blend file holds, and of what to take from it."""
    return bpy.data.libraries.load(str(path), **options)


def load_part(path: Path, part: str, *, link: bool) -> tuple[bpy.types.Collection, Any]:
    """A new collection that holds one part of a .blend file, and that part's asset data if it has any."""
    kind, _, name = part.partition("/")
    with loading(path, link=link) as (source, target):
        if kind:
            setattr(target, f"{kind}s", [name])
        else:
            target.objects = source.objects
    collection = bpy.data.collections.new(readable(name or path.stem))
    for child in filter(None, target.collections):
        collection.children.link(child)
    for item in filter(None, target.objects):
        if item.type not in ("CAMERA", "LIGHT") and not item.hide_render:
            collection.objects.link(item)
    main = next(iter([*target.collections, *target.objects]), None) if kind else None
    return collection, main and main.asset_data


def _load(asset: Asset) -> tuple[Shown, Array, Array]:
    """The model, and its bounds once it is turned and scaled."""
    path = loadable_file(asset, bpy.app.version[:2])
    if is_open(path):
        raise InputError("Blender cannot link from the file that is open")
    shown: Shown
    if asset.file.lower().endswith(".blend"):
        images = set(bpy.data.images)
        shown = load_part(path, asset.part, link=not asset.pack)[0]
        for image in set(bpy.data.images) - images if asset.pack else ():
            pack_image(image)
        points = collection_corners(shown).reshape(-1, 3)
    else:
        with loading(path) as (source, target):
            target.meshes = source.meshes
        shown = target.meshes[0]
        points = mesh_arrays(target.meshes[0])[0]
    for library in [
        library for library in bpy.data.libraries if Path(library.filepath) == path and not library.users_id
    ]:
        bpy.data.libraries.remove(library)  # appending leaves one behind
    points = points @ np.reshape(asset.matrix, (3, 3)).T
    if not len(points) or stretch(np.ptp(points, axis=0), asset.size) > _MOST_CHANGE:
        raise InputError("the model in the file has changed its shape")
    return shown, points.min(axis=0), points.max(axis=0)


def pack_image(image: bpy.types.Image) -> None:
    if not image.packed_file and not image.library and Path(bpy.path.abspath(image.filepath)).is_file():
        image.pack()
