"""Batches of scenes on disk."""

from .batch import Output, write_dataset

__all__ = ["Output", "write_dataset"]
