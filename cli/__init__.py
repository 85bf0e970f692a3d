"""The `scenewright` command."""

import io
import sys
from collections.abc import Sequence

from .arguments import parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status: 0 for success, 1 for a finding or a failed scene, 2 for input that cannot be used."""
    args = parser().parse_args(arguments)
    from ..scene import InputError
    from . import commands

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # objects have names in any script
    try:
        status: int = getattr(commands, args.command)(args)
    except (InputError, OSError) as error:
        print(f"scenewright: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("scenewright: interrupted. The same command goes on from here.", file=sys.stderr)
        return 130
    return status
