"""The built-in designs. Importing a module registers those in it."""

from . import lamps, openings
from .stand_in import STAND_IN

__all__ = ["STAND_IN", "lamps", "openings"]
