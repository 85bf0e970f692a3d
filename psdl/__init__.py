"""PSDL, the language of scene programs: running them, finding their errors, and repairing them."""

from .document import is_from_program, run
from .findings import layout_errors, layout_warnings
from .limits import ProgramError
from .repairing import Edit, Repair, repair
from .slips import Slip, find_slips
from .source import SUFFIXES, read_program

__all__ = [
    "SUFFIXES",
    "Edit",
    "ProgramError",
    "Repair",
    "Slip",
    "find_slips",
    "is_from_program",
    "layout_errors",
    "layout_warnings",
    "read_program",
    "repair",
    "run",
]
