"""Masks: which cells of a grid are inside a shape, a text or an image."""
