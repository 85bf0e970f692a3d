"""Measure how far generated rooms are from real ones, as Qi et al. do."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from ..examples import add_room_type, load_examples
from ..printing import report_line

if TYPE_CHECKING:
    from ...grammar import Model
    from ...grammar.evaluation import Evaluation
    from ...grammar.evaluation.classifier import Features

_MOST_FLOORS = 500


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument(
        "generated",
        type=Path,
        metavar="GENERATED",
        help="a file or folder of rooms; or a model file or the word 'shipped', to furnish the real rooms' floors",
    )
    command.add_argument(
        "real", type=Path, metavar="REAL", help="a file or folder of rooms; if some have the split 'test', only those"
    )
    add_room_type(command)
    command.add_argument("--resnet", metavar="NAME", help="a hub name or a folder (default: microsoft/resnet-50)")
    command.add_argument("--no-classifier", action="store_true", help="leave the classifier out")
    command.add_argument("--json", action="store_true", help="print the measures as JSON")


def run(args: Namespace) -> int:
    from ...grammar.evaluation import TURNS, Judge, furnish_floors, recorded_furniture
    from ...grammar.learning.fitting import spread

    model = _model(args.generated)
    examples = load_examples([args.real], split="test", room_type=args.room_type)
    real, features = examples.rooms, None if args.no_classifier else _features(args.resnet)
    if model:
        real = spread(real, _MOST_FLOORS)
        report_line(f"Furnishing {len(real)} floors {TURNS} times each")
        generated = furnish_floors(real, model, TURNS, report_line)
    else:
        generated = load_examples([args.generated], split=None, room_type=args.room_type).rooms
    evaluation = Judge(real, features, recorded_furniture(examples.rooms + examples.other_splits)).evaluate(generated)
    print(json.dumps(asdict(evaluation), indent=2) if args.json else "\n".join(_lines(evaluation)))
    return 0


def _model(path: Path) -> "Model | None":
    from ...grammar import read_model, shipped_model
    from ...grammar.model_file import is_model_file

    if str(path) == "shipped" and not path.exists():
        return shipped_model()
    return read_model(path) if path.suffix.lower() == ".toml" or is_model_file(path) else None


def _features(name: str | None) -> "Features | None":
    from ...grammar.evaluation.classifier import RESNET, resnet_features

    try:
        return resnet_features(name or RESNET)
    except ImportError:
        report_line('The classifier is left out: it needs the extra "evaluate", which is torch and transformers.')
        return None


def _lines(evaluation: "Evaluation") -> list[str]:
    from ...grammar.evaluation import ENOUGH_POWER

    rows = [["Room type", "Generated", "Real", "Total variation", "Hellinger", "Category KL", "Sound"]]
    for name, own in evaluation.room_types.items():
        values = (
            "-" if value is None else f"{value:.3f}" for value in (own.total_variation, own.hellinger, own.category_kl)
        )
        rows.append([name, str(own.generated), str(own.real), *values, f"{100 * own.sound:.1f} %"])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]
    lines += ["", f"Sound: {100 * evaluation.sound:.1f} % of the generated rooms"]
    if evaluation.classifier and evaluation.power:
        lines.append(f"Classifier, generated against real: {evaluation.classifier}; 50 % is chance")
        lines.append(f"Classifier, real against jittered: {evaluation.power}")
        if evaluation.power.share < ENOUGH_POWER:
            lines.append("The classifier cannot see even jitter in so few rooms, so a low accuracy proves nothing.")
        if not evaluation.same_floors:
            lines.append("The sets differ in their floors too. Give a model as GENERATED to furnish the real floors.")
    return lines
