"""From a prompt to the viewport, a slider's step, and variants. The model is a loopback server that answers at once.

uv run benchmarks/prompt.py [sliders] [variants] [prompts]
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))
os.environ["BLENDER_USER_RESOURCES"] = tempfile.mkdtemp()

import bpy  # noqa: E402
from messages_api import KEY, Server  # noqa: E402

import scenewright  # noqa: E402
from scenewright import psdl  # noqa: E402
from scenewright.blender import rooms_in  # noqa: E402
from scenewright.blender.workspace import document_of  # noqa: E402
from scenewright.grammar import sample_room  # noqa: E402
from scenewright.operators import programs  # noqa: E402
from scenewright.operators.prompt_options import SESSION  # noqa: E402
from scenewright.psdl.constants import named_constants  # noqa: E402
from scenewright.psdl.conversion import to_program  # noqa: E402
from scenewright.psdl.source import Source  # noqa: E402
from scenewright.psdl.variants import Variants  # noqa: E402

POTTERY = psdl.read_program(ROOT / "prompt/example_pottery.psdl")
HALL = """
rows = {rows}
spacing = 0.7
set_size(12, rows * 1.5 + 2, 3)
for row in range(rows):
    for place in range(5):
        chair = Object("wooden chair", 0.45, 0.5, 0.9, STANDING)
        chair.center.x, chair.center.y = (place - 2) * spacing, scene.min.y + 1 + row * 1.5
        desk = Object("school desk", 0.6, 0.45, 0.74, STANDING)
        desk.center.x, desk.min.y = chair.center.x, chair.max.y + 0.05
"""


def prompt_to_viewport(server: Server, program: str, *, typed: bool) -> float:
    """With `typed`, the worker has had the time that it takes to type a prompt."""
    server.script = [f"```python\n{program}```", *["{}"] * 3]
    if typed:
        SESSION.warm_up()
        time.sleep(5)
    start = time.perf_counter()
    bpy.ops.scenewright.prompt(text="a pottery studio", take=len(server.requests) + 1)
    return time.perf_counter() - start


def slider_step(program: str, name: str) -> tuple[int, float]:
    bpy.ops.wm.read_homefile(use_empty=True)
    programs.add_program(program, bpy.context.scene, bpy.context.view_layer)
    room = rooms_in(bpy.context.scene)[-1]
    constant, times = room.scenewright_constants[name], []
    for sign in (1, -1) * 4:
        start = time.process_time()
        if constant.is_whole:
            constant.count += sign
        else:
            constant.value += 0.01 * sign
        bpy.context.view_layer.update()
        times.append(time.process_time() - start)
        assert not room.scenewright_program_error
    return len(document_of(room).objects), statistics.median(times)


def time_prompts() -> None:
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.context.preferences.system.use_online_access = True
    faulty = POTTERY.replace("wheel_spacing = 1.6", "wheel_spacing = 1.1").replace("rack_gap = 0.1", "rack_gap = -0.2")
    with Server() as server:
        os.environ |= {"ANTHROPIC_BASE_URL": server.url, "ANTHROPIC_API_KEY": KEY}
        server.prepare()
        print(f"40 objects, {len(psdl.layout_errors(psdl.run(faulty)))} errors to repair:")
        for label, typed in (("the session's first", True), ("a later one", True), ("from a script", False)):
            print(f"  {label}: {prompt_to_viewport(server, faulty, typed=typed):.2f} s")


def time_sliders() -> None:
    room = to_program(sample_room("living_room", 1, size=(8, 7), include={"bookshelf": 4}))
    sofa = next(name for name in named_constants(Source(room)) if name.startswith(("sofa", "armchair", "bookshelf")))
    for what, program, name in (
        ("moves furniture", HALL.format(rows=10), "spacing"),
        ("moves furniture", HALL.format(rows=100), "spacing"),
        ("moves furniture in a converted room", room, sofa),
        ("adds objects", HALL.format(rows=10), "rows"),
        ("moves windows", POTTERY, "wheel_spacing"),
    ):
        objects, seconds = slider_step(program, name)
        print(f"a slider that {what}, {objects} objects: {seconds:.3f} CPU-s a step")


def time_variants() -> None:
    variants, start = Variants(POTTERY), time.process_time()
    made = [variants[number] for number in range(50)]
    print(
        f"variants: {(time.process_time() - start) / 50:.2f} CPU-s each, {sum(not v.errors for v in made)} of 50 sound"
    )


if __name__ == "__main__":
    parts = {"sliders": time_sliders, "variants": time_variants, "prompts": time_prompts}
    scenewright.register()
    for name in sys.argv[1:] or parts:
        parts[name]()
    scenewright.unregister()
