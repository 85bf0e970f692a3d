"""Repair from end to end: run, search, edit the text, and run that."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..scene import Finding, Scene
from . import rewrite
from .comfort import Comfort
from .document import run
from .findings import layout_errors, layout_warnings
from .limits import ProgramError
from .proposals import Proposer
from .recorder import Recorder
from .search import Search
from .source import Source
from .tape import Knob
from .transport import movement
from .trial import Trial


@dataclass(frozen=True)
class Edit:
    line: int  # in the draft
    change: str  # such as "changed `0.3` to `0.45`"
    effect: str  # such as "moves 'chair' (4) by up to 0.15 m"
    objects: tuple[str, ...]  # the ids of what it moves

    def __str__(self) -> str:
        return f"line {self.line}: {self.change}, which {self.effect}"


@dataclass(frozen=True)
class Repair:
    source: str
    scene: Scene
    edits: list[Edit]
    errors: list[Finding]  # those that are left
    draft: Scene

    @cached_property
    def warnings(self) -> list[Finding]:
        return layout_warnings(self.scene)

    @cached_property
    def movement(self) -> float:
        """From the draft, volume-weighted, in metres."""
        return movement(self.scene, self.draft)


def repair(source: str, seed: int = 0, *, reach: bool = False) -> Repair:
    """The program with as few and as small edits as clear its errors. Raises `ProgramError` if it cannot be run.

    A program with no error, no blocked door and no blocked view comes back as it is, unless `reach` asks for furniture
    that is out of reach to be mended there too.
    """
    draft = run(source, seed)
    unchanged = Repair(source, draft, [], layout_errors(draft), draft)
    if not unchanged.errors and not any(reach or each.rule != "reachable" for each in unchanged.warnings):
        return unchanged
    text = Source(source)
    recorder = Recorder(text, seed)
    try:
        recorder.run()
        trial = Trial(recorder, draft)
    except ProgramError:  # too long a run to record
        return unchanged
    if not trial.state.terms.complete:
        return unchanged
    proposer = Proposer(trial, text)
    comfort = Comfort(trial, proposer)
    Search(trial, proposer, comfort.discomfort).run()
    comfort.run()
    knobs = rewrite.in_text_order(list(trial.state.edits))
    edited = rewrite.rewritten(text, knobs)
    # The text is what the user keeps, so it is run afresh, and only that is reported.
    try:
        scene = run(edited, seed)
    except ProgramError:
        return unchanged
    errors = layout_errors(scene)
    if _template(scene) != _template(draft) or len(errors) > len(unchanged.errors):
        return unchanged
    return Repair(edited, scene, _described(trial, text, knobs), errors, draft)


def _template(scene: Scene) -> object:
    objects = [(item.id, item.name, item.size, item.extra | {"line": None}) for item in scene.objects]
    return scene.name, scene.floor, scene.height, scene.outdoor, scene.extra, objects


def _described(trial: Trial, text: Source, knobs: list[Knob]) -> list[Edit]:
    """An edit's effect is what would change if it alone were taken back."""
    if not knobs:
        return []
    shifts = trial.layouts([{knob: knob.original} for knob in knobs])[0] - trial.state.poses[:, None]
    edits = []
    for knob, shift in zip(knobs, shifts.swapaxes(0, 1), strict=True):
        objects = [trial.draft.objects[index] for index in np.flatnonzero((np.abs(shift) > 1e-6).any(axis=0))]
        names = [repr(name) + f" ({count})" * (count > 1) for name, count in Counter(o.name for o in objects).items()]
        listed = ", ".join(names[:3]) + " and more" * (len(names) > 3)
        distance = np.linalg.norm(shift[:3], axis=0).max()
        moves = f"moves {listed} by {'up to ' * (len(objects) > 1)}{distance:.2f} m"
        effect = "goes with the other edits" if not objects else f"turns {listed}" if knob.kind == "facing" else moves
        edits.append(Edit(rewrite.line_of(knob), rewrite.in_words(text, knob), effect, tuple(o.id for o in objects)))
    return edits
