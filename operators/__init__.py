"""`bpy.ops.scenewright.*`. They import numpy and the rest only when run, so that enabling the add-on is quick."""

from .registry import Registry

_REGISTRY = Registry(__name__, __path__)
register, unregister = _REGISTRY.register, _REGISTRY.unregister
