"""Learning a model from example rooms."""

from .learner import Learned, check_destination, learn

__all__ = ["Learned", "check_destination", "learn"]
