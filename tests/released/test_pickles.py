"""A maze that the first release pickled still opens."""

import pickle
from pathlib import Path

from support import document

import mazepipe

PICKLED = bytes.fromhex((Path(__file__).parent / "v1/pickled_maze.txt").read_text())


def test_a_pickled_maze_opens_whole():
    assert document(pickle.loads(PICKLED)) == document(mazepipe.make(5, seed=1))
