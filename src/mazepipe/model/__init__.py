"""Grids, mazes, their statistics and the JSON document. Nothing here knows about plugins."""
