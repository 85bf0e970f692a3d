"""Example rooms from the files that people have."""

from .files import Modelled, add_modelled, read_examples, select
from .report import Examples

__all__ = ["Examples", "Modelled", "add_modelled", "read_examples", "select"]
