"""Blender objects for the objects of a document."""

import sys
from collections import Counter
from collections.abc import Sequence

import bpy

from ..assets import build_mesh, shapes_of, style_for
from ..assets.mesh import Bulb, Mesh
from ..scene import InputError, Scene, SceneObject
from ..scene.stock import Asset, asset_of
from . import labels
from .datablocks import configure, readable
from .library_models import Shelf, bulbs_of, new_instance
from .meshes import new_mesh
from .palette import Palette
from .reuse import FINGERPRINT, Reuse, fingerprint

CREDIT, LICENCE = "scenewright_credit", "scenewright_licence"  # on a library's model
BUILT_BOX = "_scenewright_box"  # on furniture: its size in the document, then the two far corners of its bounds


class Furnisher:
    """`pieces` are the new objects, by id. `lit` has each lamp, new or not, with its name, fingerprint and bulbs."""

    def __init__(self, scene: Scene, palette: Palette, reuse: Reuse) -> None:
        self.pieces: dict[str, bpy.types.Object] = {}
        self.lit: list[tuple[SceneObject, str, str, Sequence[Bulb]]] = []
        self._palette, self._reuse, self._shelf = palette, reuse, Shelf()
        self._first: dict[str, bpy.types.Object] = {}
        style, shapes, lost = style_for(scene), shapes_of(scene), set()
        for item, name in zip(scene.objects, _names(scene.objects), strict=True):
            if (asset := asset_of(item)) and asset not in lost:
                try:
                    self._add(item, name, asset, bulbs_of(item))
                    continue
                except InputError as error:
                    lost.add(asset)
                    cause = f"cannot use {asset.file} in the library {asset.library}: {error}"
                    print(f"scenewright: {cause}. Built-in furniture takes its place.", file=sys.stderr)
            mesh = build_mesh(item, style, shapes)
            self._add(item, name, mesh, mesh.bulbs)
        self._shelf.tidy()

    def lamps(self) -> list[tuple[bpy.types.Object, Bulb]]:
        """A lamp that `reuse` keeps is a new empty here."""
        found = []
        for item, name, wanted, bulbs in self.lit:
            lamp = self.pieces.get(item.id) or _labelled(bpy.data.objects.new(name, None), item, wanted)
            found += [(lamp, bulb) for bulb in bulbs]
        return found

    def _add(self, item: SceneObject, name: str, source: Asset | Mesh, bulbs: Sequence[Bulb]) -> None:
        wanted = fingerprint(item.category, item.name, [round(float(side), 4) for side in item.size], source)
        if not self._reuse.keeps_piece(item.id, wanted):
            made = self.pieces[item.id] = _labelled(self._new_object(item, name, source, wanted), item, wanted)
            configure(made, location=(*item.center[:2], item.bottom), rotation_euler=(0, 0, item.yaw))
            made[BUILT_BOX] = [float(value) for value in (*item.size, *made.bound_box[0], *made.bound_box[6])]
            if isinstance(source, Asset):
                made[CREDIT], made[LICENCE] = source.credit, source.licence
        if bulbs:
            self.lit.append((item, name, wanted, bulbs))

    def _new_object(self, item: SceneObject, name: str, source: Asset | Mesh, wanted: str) -> bpy.types.Object:
        """Equal pieces link one mesh."""
        if like := self._first.get(wanted) or self._reuse.piece_like(wanted):
            model = like.instance_collection
            made = new_instance(name, model) if model else bpy.data.objects.new(name, like.data)
            made.visible_shadow = like.visible_shadow
        elif isinstance(source, Asset):
            made = self._shelf.new_object(name, item, source)
        else:
            made = bpy.data.objects.new(name, new_mesh(item.name, source, self._palette))
        self._first.setdefault(wanted, made)
        return made


def _labelled(made: bpy.types.Object, item: SceneObject, wanted: str) -> bpy.types.Object:
    made[labels.ID], made[labels.CATEGORY], made[labels.NAME] = item.id, item.category, item.name
    made[FINGERPRINT] = wanted
    return made


def _names(objects: Sequence[SceneObject]) -> list[str]:
    """Numbered here, because Blender's search for a free number grows slow past a thousand."""
    seen: Counter[str] = Counter()
    names = []
    for item in objects:
        name = readable(item.name)
        names.append(f"{name}.{seen[name]:03}" if seen[name] else name)
        seen[name] += 1
    return names
