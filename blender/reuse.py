"""What a room has already, so that building it again makes only what differs."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import bpy

from ..assets.mesh import Finish, Mesh
from .materials import FINISH
from .stamps import Inspector, is_ours

FINGERPRINT = "_scenewright_fingerprint"  # on furniture and on parts of the shell: of what they were built from

_digests: WeakKeyDictionary[Mesh, str] = WeakKeyDictionary()


class Reuse:
    """It lends only data that is as it was built, and that nothing outside these objects uses: else an edit here would
    show there. With no objects it has nothing, and all is built.
    """

    def __init__(self, objects: Sequence[bpy.types.Object] = (), inspector: Inspector | None = None) -> None:
        self._inspector = inspector or Inspector()
        meshes = Counter(item.data for item in objects if isinstance(item.data, bpy.types.Mesh))
        private = {mesh: list(filter(None, mesh.materials)) for mesh, count in meshes.items() if mesh.users == count}
        slots = Counter(material for materials in private.values() for material in materials)
        shared = {material for material, count in slots.items() if material.users != count}
        self._materials: dict[object, list[bpy.types.Material]] = defaultdict(list)
        for material in (material for material in slots if material not in shared and is_ours(material)):
            self._materials[material.get(FINISH)].append(material)
        lent = {None, *(mesh for mesh, materials in private.items() if shared.isdisjoint(materials))}
        self._objects: dict[object, list[bpy.types.Object]] = defaultdict(list)
        for item in (item for item in objects if item.data in lent):
            self._objects[item.get(FINGERPRINT)].append(item)

    def keeps_piece(self, object_id: str, wanted: str) -> bool:
        """Whether this piece needs no new object. `wanted` is the fingerprint that one would have."""
        return False

    def keeps_part(self, name: str, wanted: str) -> bool:
        return False

    def keeps_lights(self, wanted: str) -> bool:
        return False

    def piece_like(self, wanted: str) -> bpy.types.Object | None:
        return next((item for item in self._objects[wanted] if not self._inspector.is_edited(item)), None)

    def material_like(self, finish: Finish, **settings: object) -> bpy.types.Material | None:
        alike = (m for m in self._materials[finish] if all(_is_set(m, name, to) for name, to in settings.items()))
        return next((material for material in alike if not self._inspector.is_repainted(material)), None)


def fingerprint(*sources: object) -> str:
    """The same in every process. Each source is a mesh, or else plain data."""
    text = repr([_digest(source) if isinstance(source, Mesh) else source for source in sources])
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def _digest(mesh: Mesh) -> str:
    if mesh not in _digests:
        hashed = hashlib.sha256(repr((mesh.materials, mesh.bulbs, len(mesh.vertices))).encode())
        for values in (mesh.vertices, mesh.triangles, mesh.material_indices, mesh.grain):
            hashed.update(b"" if values is None else values.tobytes())
        _digests[mesh] = hashed.hexdigest()
    return _digests[mesh]


def _is_set(material: bpy.types.Material, name: str, wanted: object) -> bool:
    value = getattr(material, name)
    return bool((value[:] if isinstance(wanted, tuple) else value) == wanted)
