"""Render scene documents and PSDL programs as they are."""

from argparse import ArgumentParser, Namespace

from ..inputs import add_input_options, is_program, load_scene
from ..output import add_output_options, write_scenes


def add_arguments(command: ArgumentParser) -> None:
    add_input_options(command)
    add_output_options(command)


def run(args: Namespace) -> int:
    from ...dataset import Documents

    documents = [load_scene(path, args.seed).to_json() for path in args.files]
    programs = {index: path.read_bytes() for index, path in enumerate(args.files) if is_program(path)}
    return write_scenes(args, len(documents), Documents(documents, programs))
