"""Readers of mazes in pictures."""
