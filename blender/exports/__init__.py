"""A room as glTF, USD or MJCF."""
