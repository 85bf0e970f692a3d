"""PSDL scene programs."""
