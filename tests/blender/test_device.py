import sys
from types import SimpleNamespace

import bpy

from scenewright.blender import device


def test_the_real_preferences_give_a_device_and_cpu_means_cpu():
    assert device.choose_device().startswith(("the CPU (no GPU was found)", "the GPU ("))
    assert device.choose_device(gpu=False) == "the CPU"
    device.use_device(bpy.context.scene)
    assert bpy.context.scene.cycles.device == "CPU"


def test_the_best_backend_that_has_a_gpu_is_taken(monkeypatch):
    """Only the driver's list is made up. What Cycles makes of it is its own code."""
    cpu = ("A processor", "CPU", "cpu", False, False, True, False, True)
    listed = {"CUDA": [("A card", "CUDA", "card", False, False, True, False, True), cpu]}
    engine = SimpleNamespace(**vars(sys.modules["_cycles"]))
    engine.available_devices = lambda backend: listed.get(backend, [cpu])
    engine.get_device_types = lambda: (True, True, False, False, False, False)
    monkeypatch.setitem(sys.modules, "_cycles", engine)
    try:
        assert device.choose_device() == "the GPU (CUDA): A card"
        device.use_device(bpy.context.scene)
        assert bpy.context.scene.cycles.device == "GPU"
    finally:
        device.choose_device(gpu=False)
