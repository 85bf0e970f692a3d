"""What each part of the model is worth, on the floors of held-out rooms. The classifier needs the `evaluate` extra.

uv run --extra evaluate benchmarks/ablation.py ROOMS [VARIANT...]
"""

import runpy
import statistics
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from scenewright.grammar import Model, shipped_model, trajectory_map
from scenewright.grammar.evaluation import TURNS, Judge, furnish_floors, recorded_furniture, resnet_features
from scenewright.grammar.learning import learn
from scenewright.grammar.learning.contrastive import LEARNED
from scenewright.grammar.model_file import SHIPPED, model_from_dict
from scenewright.grammar.readers import read_examples, select
from scenewright.scene import Scene, fields
from scenewright.scene.boxes import Boxes
from scenewright.scene.family import carried, with_loads
from scenewright.scene.floor import Floor

judge_sense = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "sensible.py"))["judge"]

WEIGHTS = {
    "full": {},
    "no-affordances": {"support_usability": 0, "group_usability": 0},
    "no-trajectories": {"trajectories": 0},
    "affordances-x10": {name: 10 * shipped_model().weights[name] for name in ("support_usability", "group_usability")},
    "trajectories-x10": {"trajectories": 10 * shipped_model().weights["trajectories"]},
    "equal-weights": dict.fromkeys(LEARNED, 1),
    "relaxed": fields.load(SHIPPED, lambda data: data["about"]["weights_of_the_examples"]),
    "random": {},
}
VARIANTS = (*WEIGHTS, "data-led")


def model_of(variant: str, train: list[Scene]) -> Model:
    if variant == "data-led":
        prior = fields.load(SHIPPED, lambda data: data | {"evidence": {}})  # with no correction of the sources' biases
        return model_from_dict(learn(train, prior, relax=True).data)
    return replace(shipped_model(), weights=shipped_model().weights | WEIGHTS[variant])


def scattered(room: Scene, rng: np.random.Generator) -> Scene:
    """Each piece on the floor anywhere on it, at any angle, with what rests on it."""
    floor, objects = Floor(room.floor), {item.id: item for item in room.objects}
    for item in (item for item in room.objects if item.support == "floor"):
        points = rng.uniform(floor.low, floor.high, (100, 2))
        center = (*points[floor.contains(*points.T)][0], item.center[2])
        moved = replace(item, center=center, yaw=rng.uniform(-np.pi, np.pi))
        objects |= {key: carried(objects[key], item, moved) for key in with_loads(room.objects, [item.id])}
    return replace(room, objects=list(objects.values()))


def floor_walked(room: Scene) -> float:
    """The area that trajectories would cover if they were spread evenly with the same entropy, of the floor's."""
    heat = trajectory_map(room)
    shares = heat.values[heat.values > 0] / max(heat.values.sum(), 1e-9)
    return float(np.exp(-(shares * np.log(shares)).sum()) * heat.cell**2 / Floor(room.floor).area)


def things_at_hand(room: Scene) -> list[float]:
    """For each small thing on furniture, whether it is within 0.6 m of something that one sits or lies on."""
    seats = Boxes.of([item for item in room.objects if "over" in shipped_model().affordance(item.category).sides])
    things = [item for item in room.objects if item.support not in ("floor", "wall", "ceiling")]
    return [float(seats.distance_to(*item.center[:2]).min(initial=np.inf) < 0.6) for item in things]


def with_error(values: list[float]) -> str:
    """The mean and its standard error. All variants furnish the same floors, so only the spread on a floor counts."""
    by_floor = 100 * np.reshape(values, (-1, TURNS))
    return f"{by_floor.mean():.1f} ± {np.sqrt(by_floor.var(axis=1, ddof=1).mean() / by_floor.size):.1f} %"


def main(path: str, *variants: str) -> None:
    select(examples := read_examples([path]), split="test")
    train = [room for room in examples.other_splits if room.extra.get("split") == "train"]
    judge = Judge(examples.rooms, resnet_features(), recorded_furniture(examples.rooms + train))
    print("| Variant | Classifier | TV | Hellinger | KL | Sound | Sensible | Floor walked | Things at hand | CPU s |")
    print("| --- " * 10 + "|")
    for variant in variants or VARIANTS:
        model, start = model_of(variant, train), time.process_time()
        rooms = furnish_floors(examples.rooms, model, TURNS, lambda _line: None)
        seconds, rng = (time.process_time() - start) / len(rooms), np.random.default_rng(0)
        rooms = [scattered(room, rng) for room in rooms] if variant == "random" else rooms
        evaluation = judge.evaluate(rooms)
        by_type = [(own.total_variation, own.hellinger, own.category_kl) for own in evaluation.room_types.values()]
        verdicts = [met for room in rooms for own in judge_sense(room).values() for met in own]
        cells = [
            variant,
            evaluation.classifier,
            *(f"{mean:.3f}" for mean in np.nanmean(np.array(by_type, dtype=float), axis=0)),
            f"{100 * evaluation.sound:.0f} %",
            f"{100 * statistics.mean(verdicts):.1f} %",
            with_error([floor_walked(room) for room in rooms]),
            with_error([statistics.mean(things_at_hand(room) or [0]) for room in rooms]),
            f"{seconds:.2f}",
        ]
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)
    print(f"\nReal against jittered: {judge.power}")


if __name__ == "__main__":
    main(*sys.argv[1:])
