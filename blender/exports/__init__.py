"""A room as glTF, USD or MJCF."""

from .formats import FILES, export_edited_room, export_scene

__all__ = ["FILES", "export_edited_room", "export_scene"]
