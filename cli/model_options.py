"""The option that `prompt` and `compare` share, and running either against the model."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from ..prompt.settings import DEFAULT_MODEL
from .printing import report_line

if TYPE_CHECKING:
    from ..prompt.model import Model


def add_model_option(command: ArgumentParser) -> None:
    command.add_argument("--model", metavar="NAME", help=f"(default: $SCENEWRIGHT_MODEL, or else {DEFAULT_MODEL})")


def with_model(args: Namespace, replies: Path, work: "Callable[[Model], int]") -> int:
    """Whatever happens, the tokens are printed. A failure of the model is exit status 1."""
    from ..prompt.errors import ModelError
    from ..prompt.model import Model

    model = Model(replies, args.model, report=report_line)
    try:
        return work(model)
    except ModelError as error:
        report_line(f"scenewright: {error}")
        return 1
    finally:
        report_line(str(model.tokens).capitalize())
