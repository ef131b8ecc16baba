"""Solving the maze in a photo, a scan or any drawing, with no grid. Only `photo.py` works without the extra."""
