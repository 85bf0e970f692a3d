# Blender declares a property by a call in place of a type.
# mypy: disable-error-code="valid-type"
"""Sampling a room again, whole or in part."""

from typing import Any

from bpy.props import IntProperty, StringProperty

from .base import Result
from .options import category_search
from .workbench import SIZE, EditOperator, Workbench

_DRAWS = "_scenewright_draws"  # on a room's collection, so that each click gives something new
_SEEDS = 2**31  # an integer property holds no more


class Seeded(EditOperator):
    needs_grammar = True
    seed: IntProperty(name="Seed", description="The same seed gives the same result", soft_min=0, options={"SKIP_SAVE"})

    def edit(self, bench: Workbench) -> None:
        if not self.properties.is_property_set("seed"):
            self.seed = self.next_seed(bench) % _SEEDS
        self.sample(bench)
        bench.room[_DRAWS] = (self.seed + 1) % _SEEDS

    def next_seed(self, bench: Workbench) -> int:
        return int(bench.room.get(_DRAWS, 0))

    def sample(self, bench: Workbench) -> None:
        raise NotImplementedError


class Regenerate(Seeded):
    """Furnish the room anew. Its walls, doors and windows stay, and so does all that you pinned, moved or edited"""

    bl_idname = "scenewright.regenerate"
    bl_label = "Regenerate"

    def next_seed(self, bench: Workbench) -> int:
        return (bench.scene.seed or 0) + 1

    def sample(self, bench: Workbench) -> None:
        _regenerate(bench, self.seed)


class StepSeed(EditOperator):
    """Show the room of the next or the previous seed. Once you have pinned or changed something, the walls stay"""

    bl_idname = "scenewright.step_seed"
    bl_label = "Step Seed"
    needs_grammar = True
    step: IntProperty(name="Step", description="How far to go from the room's seed", default=1, options={"SKIP_SAVE"})

    def edit(self, bench: Workbench) -> None:
        from ..blender.workspace import has_own_things
        from ..grammar import sample_room
        from ..scene import InputError

        scene, changes = bench.scene, bench.changes
        if (seed := (scene.seed or 0) + self.step) < 0:
            raise InputError("There is no seed before 0")
        if changes.held or changes.parts or changes.lights or has_own_things(bench.room):
            return _regenerate(bench, seed)
        size = list(bench.room.get(SIZE, ())) or None
        new = bench.sample(
            lambda model, surfaces: sample_room(scene.room_type or "", seed, size=size, model=model, surfaces=surfaces),
            seed,
        )
        new.extra |= {key: scene.extra[key] for key in ("style", "light", "look_seed") if key in scene.extra}
        return bench.apply(new)


class Rearrange(Seeded):
    """Find other places for the same furniture. What you pinned or moved stays"""

    bl_idname = "scenewright.rearrange"
    bl_label = "Rearrange"

    def sample(self, bench: Workbench) -> None:
        from ..grammar.rearranging import rearrange

        bench.apply(rearrange(bench.holding(bench.changes.pinned | bench.changes.moved), self.seed, model=bench.model))


class RegenerateSelection(Seeded):
    """Replace the selected furniture, and what is on it, with new pieces of the same kinds in new places"""

    bl_idname = "scenewright.regenerate_selection"
    bl_label = "Regenerate Selection"
    needs_selection = True

    def sample(self, bench: Workbench) -> None:
        from ..grammar.editing import resample
        from ..scene import InputError
        from ..scene.family import with_loads, with_supporters

        chosen, kept = set(bench.selected), bench.changes.pinned | bench.changes.edited
        if (staying := chosen & with_supporters(bench.scene.objects, kept)) == chosen:
            raise InputError(f"{bench.names(staying)}: pinned or edited by you, or holding something that is")
        scene = bench.holding(kept)
        new = bench.sample(lambda m, s: resample(scene, chosen, self.seed, model=m, surfaces=s), self.seed)
        gone = with_loads(scene.objects, chosen - staying)
        bench.apply(new, despite_artist=gone)
        _select(bench, {item.id for item in new.objects} - (set(bench.reading.objects) - gone))
        if staying:
            self.report({"INFO"}, f"Kept {bench.names(staying)}")


class AddFurniture(Seeded):
    """Add one piece of a category, with what belongs to it, where it fits. Nothing else moves"""

    bl_idname = "scenewright.add_furniture"
    bl_label = "Add Furniture"
    category: StringProperty(name="Category", description="Such as desk, plant or painting", search=category_search)

    def invoke(self, context: Any, event: Any) -> Result:
        return self.execute(context) if self.category else context.window_manager.invoke_props_dialog(self)

    def sample(self, bench: Workbench) -> None:
        from ..grammar.editing import add
        from ..scene import InputError

        if not self.category.strip():
            raise InputError("Choose a category to add")
        scene = bench.scene
        new = bench.sample(lambda m, s: add(scene, [self.category], self.seed, model=m, surfaces=s), self.seed)
        bench.apply(new)
        _select(bench, {item.id for item in new.objects} - set(bench.reading.objects))


def _regenerate(bench: Workbench, seed: int) -> None:
    from ..grammar.editing import regenerate

    changes, scene = bench.changes, bench.holding(bench.changes.held)
    changed = bench.names(changes.held - changes.pinned)
    bench.apply(bench.sample(lambda model, surfaces: regenerate(scene, seed, model=model, surfaces=surfaces), seed))
    if changed:
        bench.report({"INFO"}, f"Kept what you moved or edited: {changed}")


def _select(bench: Workbench, ids: set[str]) -> None:
    """The first of the new pieces, and those that stand or hang by themselves."""
    from ..blender.reading import identify
    from ..blender.viewport import select_only

    new = [item for object_id, item in identify(bench.room).items() if object_id in ids]
    select_only([item for item in new if item.parent not in new], bench.layer)


CLASSES = (Regenerate, StepSeed, Rearrange, RegenerateSelection, AddFurniture)
