"""Render scene documents and PSDL programs as they are."""

from argparse import ArgumentParser, Namespace

from ..inputs import add_input_options, is_program, load_scene
from ..output import add_output_options, digest, write_scenes


def add_arguments(command: ArgumentParser) -> None:
    add_input_options(command)
    add_output_options(command)


def run(args: Namespace) -> int:
    from ...scene import Scene

    def make_scene(index: int) -> Scene:
        return load_scene(args.files[index], args.seed)

    def attachments(index: int) -> dict[str, bytes]:
        return {"program.psdl": args.files[index].read_bytes()} if is_program(args.files[index]) else {}

    count = len(args.files)
    contents = (make_scene(index).to_json().encode() + b"".join(attachments(index).values()) for index in range(count))
    source = {"documents": digest("".join(map(digest, contents)).encode())}
    return write_scenes(args, count, make_scene, source, attachments)
