"""Have a language model write a scene from a description, and render it."""

import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ..inputs import is_program
from ..model_options import add_model_option, with_model
from ..output import MAX_COUNT, add_output_options, check_output, read_output, write_scenes
from ..printing import report_line
from ..values import whole_number

if TYPE_CHECKING:
    from ...prompt.model import Model
    from ...scene import Scene


def add_arguments(command: ArgumentParser) -> None:
    add = command.add_argument
    add("words", nargs="*", metavar="TEXT", help='such as "a ramen bar at closing time"')
    add("--count", type=whole_number(1, MAX_COUNT), default=1, metavar="N", help="variants, from one conversation")
    add("--seed", type=whole_number(0, 2**62), default=0, metavar="S", help="scene i is variant S + i (default: 0)")
    add("--refine", type=Path, metavar="FILE", help="TEXT is a change to this program, document or scene folder")
    add("--no-shapes", action="store_true", help="do not have the model draw the objects that no mesh fits")
    add("--live-check", action="store_true", help="only try each kind of request against the API, at a small cost")
    add_model_option(command)
    add_output_options(command)


def run(args: Namespace) -> int:
    from ...dataset import REPLIES

    if args.live_check:
        with tempfile.TemporaryDirectory() as replies:
            return with_model(args, Path(replies), _check)
    return with_model(args, args.out / REPLIES, lambda model: _write(model, args))


def _write(model: "Model", args: Namespace) -> int:
    from ...dataset import digest
    from ...dataset.manifest import scenes_in
    from ...dataset.prompted import Prompted
    from ...prompt.conversation import valid_prompt
    from ...prompt.pipeline import design
    from ...scene.locks import locked

    text = valid_prompt(" ".join(args.words))
    program, earlier = _to_refine(args.refine) if args.refine else (None, None)
    refined = program and digest(program.encode())
    asked = {"command": "prompt", "prompt": text, "model": model.name, "seed": args.seed, "refine": refined}
    check_output(args, asked)
    if not model.replies.folder.exists():
        model.connect()  # so that without a key no folder is made
    library = read_output(args).library
    ask_shapes = not args.no_shapes and not scenes_in(args.out).issuperset(range(args.count))
    with locked(model.replies.folder / ".lock"):  # shards that start together pay once
        made = design(
            model, text, program, earlier=earlier, furnish=library.furnish if library else None, ask_shapes=ask_shapes
        )
    source = Prompted(made, args.seed, asked)
    left = source.variant(0).errors if args.seed == 0 else []
    status = write_scenes(args, args.count, source)
    for error in left:
        report_line(f"scenewright: repair could not mend this in scene 0: {error.rule}: {error.message}")
    return status or int(bool(left))


def _to_refine(path: Path) -> tuple[str, "Scene | None"]:
    """A program, and its document where there is one."""
    from ...assets import shapes_of
    from ...prompt.building import plain_text
    from ...psdl import read_program
    from ...psdl.conversion import to_program
    from ...scene import read_scene

    if path.is_dir():
        path = path / "program.psdl" if (path / "program.psdl").exists() else path / "scene.json"
    document = path.with_name("scene.json") if path.name == "program.psdl" else None if is_program(path) else path
    scene = read_scene(document) if document and (document == path or document.exists()) else None
    if scene:
        shapes_of(scene)  # a faulty one is refused before anything is paid
    if scene and document == path:
        return to_program(scene), scene
    return plain_text(read_program(path)), scene


def _check(model: "Model") -> int:
    from ...prompt.live_check import live_check

    status = 0
    for claim, holds in live_check(model):
        print(f"{'ok' if holds else 'FAILED'}: {claim}", flush=True)
        status |= not holds
    return status
