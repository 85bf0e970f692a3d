"""The measures of Qi et al. between two sets of rooms."""

from .classifier import resnet_features
from .comparison import furnish_floors, recorded_furniture
from .measures import ENOUGH_POWER, TURNS, Evaluation, Judge

__all__ = ["ENOUGH_POWER", "TURNS", "Evaluation", "Judge", "furnish_floors", "recorded_furniture", "resnet_features"]
