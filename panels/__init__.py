"""The Scenewright tab in the 3D view's sidebar."""

from ..operators.registry import Registry

_REGISTRY = Registry(__name__, __path__)
register, unregister = _REGISTRY.register, _REGISTRY.unregister
