"""Maze and style to a scene, and a scene to SVG, pixels or PDF."""
