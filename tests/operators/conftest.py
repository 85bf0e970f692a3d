import bpy
import pytest

import scenewright


@pytest.fixture
def empty_file():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scenewright.register()
    yield
    scenewright.unregister()
