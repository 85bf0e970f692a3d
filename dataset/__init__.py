"""Batches of scenes on disk: writing, reading and checking them. Importing this imports neither bpy nor torch."""

from .batch import write_dataset
from .checksums import digest
from .folder import REPLIES
from .job import Output, Source
from .launch import command_line
from .progress import Progress, read_progress
from .sources import Documents, Rooms

__all__ = [
    "REPLIES",
    "Documents",
    "Output",
    "Progress",
    "Rooms",
    "Source",
    "command_line",
    "digest",
    "read_progress",
    "write_dataset",
]
