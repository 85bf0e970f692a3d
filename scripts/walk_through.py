"""Clicks through the sidebar in a real Blender window, as a new user would, and saves a screenshot of each step.

    xvfb-run -s "-screen 0 1600x1000x24" blender --factory-startup --enable-event-simulate \\
        -p 0 0 1600 1000 -P scripts/walk_through.py -- FOLDER

Buttons are found by hovering over the sidebar, and pressed with the mouse. Exits with 1 at the first step that fails.
Screenshots need x11-apps and netpbm.
"""

import importlib.util
import os
import subprocess
import sys
import time
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy

ROOT = Path(__file__).resolve().parents[1]
FOLDER = Path(sys.argv[-1]).resolve()
ROW = 17  # pixels; a little less than a button's height

Steps = Iterator[None]


class Hand:
    def __init__(self) -> None:
        self.window = bpy.context.window_manager.windows[0]
        self.shots = 0

    @property
    def area(self) -> Any:
        return max(self.window.screen.areas, key=lambda area: area.width * (area.type == "VIEW_3D"))

    @property
    def sidebar(self) -> Any:
        return next(region for region in self.area.regions if region.type == "UI")

    def open(self, *panels: str) -> Steps:
        """These of our panels and no others, so that all that is wanted is on the screen."""
        for panel in PANELS:
            if panel.is_registered:
                bpy.utils.unregister_class(panel)
        for panel in (panel for panel in PANELS if panel.bl_label in panels):
            bpy.utils.register_class(panel)
        yield from self.wait()
        self.sidebar.active_panel_category = "Scenewright"
        yield from self.wait()

    def wait(self, ticks: int = 3) -> Steps:
        for _ in range(ticks):
            self.sidebar.tag_redraw()
            yield

    def find(self, command: str) -> Iterator[Any]:
        bar = self.sidebar
        for share in (0.3, 0.72, 0.9, 0.5):
            for y in range(bar.y + bar.height - 10, bar.y, -ROW):
                place = {"x": int(bar.x + share * (bar.width - 20)), "y": y}
                self.window.event_simulate("MOUSEMOVE", "NOTHING", **place)
                yield
                if self.is_over(command):
                    yield  # that may still have been the button of the move before
                    yield
                    if self.is_over(command):
                        return place
                    place["y"] += ROW
                    self.window.event_simulate("MOUSEMOVE", "NOTHING", **place)
                    yield from self.wait(2)
                    if self.is_over(command):
                        return place
        raise AssertionError(f"there is no button for {command}")

    def is_over(self, command: str) -> bool:
        with bpy.context.temp_override(window=self.window, area=self.area, region=self.sidebar):
            copied = bpy.ops.ui.copy_python_command_button.poll() and bpy.ops.ui.copy_python_command_button()
            return bool(copied) and f"scenewright.{command}" in bpy.context.window_manager.clipboard

    def click(self, command: str) -> Steps:
        yield from self.wait(2)
        place = yield from self.find(command)
        start = time.perf_counter()
        for value in ("PRESS", "RELEASE"):
            self.window.event_simulate("LEFTMOUSE", value, **place)
        yield
        yield
        print(f"{command}: {time.perf_counter() - start:.2f} s", flush=True)
        yield from self.wait()

    def undo(self) -> Steps:
        place = {"x": self.area.x + 200, "y": self.area.y + 400}
        self.window.event_simulate("MOUSEMOVE", "NOTHING", **place)
        for value in ("PRESS", "RELEASE"):
            self.window.event_simulate("Z", value, ctrl=True, **place)
        yield from self.wait()

    def shoot(self, name: str) -> Steps:
        self.window.event_simulate("MOUSEMOVE", "NOTHING", x=self.area.x + 200, y=self.area.y + 400)
        yield from self.wait(4)
        self.shots += 1
        with (FOLDER / f"{self.shots:02}_{name}.png").open("wb") as file:  # Blender's own are black under Xvfb
            subprocess.run("xwd -root -silent | xwdtopnm -quiet | pnmtopng", shell=True, stdout=file, check=True)

    def did(self, what: str) -> None:
        """After an edit that this script made in the artist's place."""
        with bpy.context.temp_override(window=self.window):
            bpy.ops.ed.undo_push(message=what)


def room() -> Any:
    return scenewright.blender.find_room(bpy.context.scene, bpy.context.view_layer.objects.active)


def document() -> Any:
    return scenewright.blender.read_room(room(), bpy.context.view_layer)


def select(*categories: str) -> list[Any]:
    chosen = [next(o for o in room().objects if o.get("scenewright_category") == word) for word in categories]
    scenewright.blender.viewport.select_only(chosen, bpy.context.view_layer)
    return chosen


def editing(hand: Hand) -> Steps:
    options = bpy.context.scene.scenewright
    options.seed, options.automatic_size, options.size = 7, False, (5, 4.4)
    yield from hand.click("generate_room")
    yield from hand.shoot("generated")
    yield from hand.open("Room", "Edit", "Check")
    first = document()
    for command in ("step_seed(step=1", "restyle", "rearrange"):
        yield from hand.click(command)
        assert document() != first, command
        yield from hand.undo()
        assert document() == first, f"undoing {command}"
    bed = select("bed")[0].matrix_world.copy()
    yield from hand.click("pin")
    yield from hand.click("regenerate(")
    assert select("bed")[0].matrix_world == bed
    yield from hand.shoot("regenerated")
    yield from hand.click("another_design")
    select("wardrobe")
    yield from hand.click("regenerate_selection")
    bpy.context.scene.scenewright.category = "plant"  # undo has made `options` stale
    yield from hand.click("add_furniture")
    yield from hand.shoot("added")

    nightstand, bed = select("nightstand", "bed")
    nightstand.location += (bed.location - nightstand.location) * 0.3
    select("wardrobe")[0].location.z += 0.2
    hand.did("Move")
    yield from hand.click("check")
    yield from hand.click("select_finding")
    yield from hand.open("Edit", "Check")
    yield from hand.click("show_heat_map(kind='walking'")
    yield from hand.shoot("checked")
    yield from hand.click("fix")
    assert not scenewright.scene.check(document())
    yield from hand.click("show_heat_map(kind='affordance'")
    yield from hand.shoot("affordance")
    yield from hand.click("show_heat_map(kind='none'")


def programs(hand: Hand) -> Steps:
    yield from hand.open("Prompt", "Program")
    yield from hand.click("convert_to_program")
    for command in ("run_program", "repair_program"):
        yield from hand.click(command)
    yield from hand.shoot("program")


def own_floor(hand: Hand) -> Steps:
    yield from hand.open("Room", "Edit")
    mesh = bpy.data.meshes.new("My floor")
    mesh.from_pydata([(0, 0, 0), (6, 0, 0), (6, 3, 0), (4, 5.5, 0), (0, 5.5, 0)], [], [range(5)])
    floor, cube = bpy.data.objects.new("My floor", mesh), bpy.data.objects["Cube"]
    bpy.context.scene.collection.objects.link(floor)
    floor.location = (-9, 0, 0)
    door = cube.copy()
    bpy.context.scene.collection.objects.link(door)
    door.name, door.location, door.scale = "Door", (-8, -0.05, 1.05), (0.45, 0.05, 1.05)
    cube.name, cube.location, cube.scale = "Piano", (-8.69, 3, 0.6), (0.3, 0.75, 0.6)
    bpy.context.scene.scenewright.room_type = "living_room"
    bpy.context.view_layer.update()
    room().hide_viewport = True
    scenewright.blender.viewport.select_only([floor], bpy.context.view_layer)
    hand.did("Model")
    yield from hand.click("furnish_floor")
    scenewright.blender.viewport.select_only([bpy.data.objects["Piano"]], bpy.context.view_layer)
    yield from hand.click("adopt")
    assert bpy.data.objects["Piano"]["scenewright_category"] == "piano"
    yield from hand.click("regenerate(")
    assert not scenewright.scene.check(document())
    scenewright.blender.look_into(room(), hand.area.spaces.active)
    yield from hand.shoot("own_floor")


def output(hand: Hand) -> Steps:
    yield from hand.open("Render and Export", "Batch")
    options, batch = bpy.context.scene.scenewright, scenewright.operators.batch.BATCH
    options.directory, options.resolution, options.count = str(FOLDER / f"output_{os.getpid()}"), (64, 48), 50
    yield from hand.click("render_ground_truth")
    assert list(Path(options.directory).glob("render_000/view_00/depth.npy"))
    yield from hand.click("start_batch")
    while batch.process and not batch.share:
        yield
    yield from hand.shoot("batch")
    yield from hand.click("cancel_batch")
    assert not batch.process
    assert list(Path(options.directory).glob("dataset/scenes/000000/scene.json"))


def walk() -> Steps:
    hand = Hand()
    hand.window.event_simulate("ESC", "PRESS")  # the splash screen
    hand.area.spaces.active.show_region_ui = True
    hand.area.spaces.active.overlay.show_relationship_lines = False
    bpy.data.objects["Cube"].location.x = 40
    yield from hand.wait(10)
    hand.sidebar.active_panel_category = "Scenewright"
    yield from hand.shoot("start")
    for part in (editing, programs, own_floor, output):
        yield from part(hand)


def tick() -> float | None:
    try:
        next(STEPS)
    except StopIteration:
        print("Every step worked", flush=True)
        os._exit(0)
    except Exception:
        traceback.print_exc()
        os._exit(1)
    return 0.001


spec = importlib.util.spec_from_file_location("scenewright", ROOT / "__init__.py")
scenewright = sys.modules["scenewright"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(scenewright)
importlib.import_module("scenewright.panels.sidebar").GroundTruthPanel.bl_options = set()  # open from the start
scenewright.register()
importlib.import_module("scenewright.blender")
PANELS = sorted(scenewright.panels.base.SidebarPanel.__subclasses__(), key=lambda panel: getattr(panel, "bl_order", 99))
PANELS = [found for panel in PANELS for found in panel.__subclasses__() or [panel]]
FOLDER.mkdir(parents=True, exist_ok=True)
STEPS = walk()
bpy.app.timers.register(tick, first_interval=1, persistent=True)
