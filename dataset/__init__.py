"""Batches of scenes on disk: writing, reading and checking them. Importing this imports neither bpy nor torch."""

from ..scene.camera import Rig
from ..scene.launch import command_line
from .batch import write_dataset
from .checksums import digest
from .coco import write_coco
from .folder import REPLIES
from .job import Output, Source
from .overview import write_overview
from .progress import Progress, read_progress
from .reader import Dataset
from .sources import Documents, Rooms
from .verification import verify

open = Dataset  # not in __all__, where a star import would hide the built-in

__all__ = [
    "REPLIES",
    "Dataset",
    "Documents",
    "Output",
    "Progress",
    "Rig",
    "Rooms",
    "Source",
    "command_line",
    "digest",
    "read_progress",
    "verify",
    "write_coco",
    "write_dataset",
    "write_overview",
]
