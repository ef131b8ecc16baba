"""Readers of mazes that are written as text."""
