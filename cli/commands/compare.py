"""Have a model judge which of two scenes, or of two folders of scenes, better shows a prompt."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..model_options import add_model_option, with_model
from ..printing import report_line
from ..values import whole_number

if TYPE_CHECKING:
    from ...dataset.contestants import Contestant
    from ...prompt.model import Model

_WINNERS = {1.0: "A", 0.0: "B", 0.5: "tie"}


def add_arguments(command: ArgumentParser) -> None:
    add = command.add_argument
    add("first", type=Path, metavar="A", help="a document, a program, a picture, a scene's folder, or a folder of them")
    add("second", type=Path, metavar="B", help="the same; scenes in two folders are paired by name")
    add("--prompt", metavar="TEXT", help="what both should show (default: each pair's own prompt or title)")
    add("--views", type=whole_number(0, 8), default=1, metavar="N", help="of each scene, beside its plan (default: 1)")
    add(
        "--out",
        type=Path,
        default=Path("comparison"),
        metavar="DIR",
        help="for replies and renders (default: comparison)",
    )
    add("--json", action="store_true", help="print the verdicts and their reasons as JSON")
    add_model_option(command)


def run(args: Namespace) -> int:
    return with_model(args, args.out / "replies", lambda model: _judge(model, args))


def _judge(model: "Model", args: Namespace) -> int:
    from ...dataset.contestants import pairs
    from ...prompt.judge import compare, preference

    paired, alone = pairs(args.first, args.second)
    if alone:
        report_line(f"Leaving out {len(alone)} with no partner: {', '.join(alone[:5])}")
    prompts = {name: _prompt(args, *pair) for name, pair in paired.items()}  # reads every file before anything is paid
    if not model.replies.folder.exists():
        model.connect()  # a missing key is known before the renders
    results: list[dict[str, Any]] = []
    for name, pair in paired.items():
        # Both are shown alike: against a bare picture, a scene has one view and no plan.
        plan = all(each.scene for each in pair)
        first, second = (each.pictures(args.views if plan else 1, plan, args.out / "pictures") for each in pair)
        judged = compare(model, prompts[name], first, second)
        reasons = {"reasons": judged.forward.reasons, "reasons_swapped": judged.swapped.reasons}
        results.append({"name": name, "winner": _WINNERS[judged.score], "score": judged.score} | reasons)
        if not args.json:
            _print_pair(args, results[-1])
    rate, low, high = preference([result["score"] for result in results])
    if args.json:
        print(json.dumps({"pairs": results, "preference_for_a": rate, "interval": [low, high]}, indent=2))
    elif "" not in paired:
        wins, losses, ties = (sum(result["score"] == score for result in results) for score in _WINNERS)
        print(
            f"A ({args.first}) is preferred to B ({args.second}) at a rate of {rate:.1%} "
            f"(95% interval {low:.1%} to {high:.1%}): {wins} won, {losses} lost, {ties} tied"
        )
    return 0


def _prompt(args: Namespace, *pair: "Contestant") -> str:
    from ...prompt.conversation import valid_prompt
    from ...scene import InputError

    scenes = [each.scene for each in pair if each.scene]
    if args.prompt is not None:
        return valid_prompt(args.prompt)
    prompts = {str(scene.extra["prompt"]) for scene in scenes if scene.extra.get("prompt")}
    own = prompts or {(scene.room_type or scene.name).replace("_", " ") for scene in scenes} - {"scene"}
    if len(own) != 1:
        raise InputError(f"{pair[0].path} and {pair[1].path} have no prompt or title in common. Give --prompt TEXT.")
    return valid_prompt(own.pop())


def _print_pair(args: Namespace, result: dict[str, Any]) -> None:
    if result["name"]:
        print(f"{result['name']}: {result['winner']}")
        return
    print(f"With {args.first} as A, and {args.second} as B:\n\n{result['reasons']}\n")
    print(f"With {args.second} as A, and {args.first} as B:\n\n{result['reasons_swapped']}\n")
    winner = {"A": args.first, "B": args.second}.get(result["winner"])
    print(f"Both orders prefer {winner}" if winner else "A tie: the verdict changed with the order")
