"""Rooms from a spatial And-Or graph, after Qi et al. (CVPR 2018)."""

from .activity import affordance_map, trajectory_map
from .model import Model
from .model_file import read_model, shipped_model
from .sampler import sample_room

__all__ = ["Model", "affordance_map", "read_model", "sample_room", "shipped_model", "trajectory_map"]
