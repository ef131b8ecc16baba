"""Importing this module registers the Gymnasium environment `mazepipe/Maze-v0`."""

import gymnasium

from mazepipe_gym.environment import MazeEnv

__all__ = ["MazeEnv"]

gymnasium.register("mazepipe/Maze-v0", entry_point="mazepipe_gym:MazeEnv")
