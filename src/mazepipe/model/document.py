"""Writing the maze document. `document_reader` reads it back, and docs/document.md defines it."""

import json
from collections.abc import Mapping

from mazepipe.kernels import encoding
from mazepipe.model.maze import Maze

FORMAT = "mazepipe.maze"
VERSION = 1

_compact = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, check_circular=False).encode


def to_json(maze: Maze, *, one_line: bool = False) -> bytes:
    """The document in UTF-8, ending in a line feed: a line for each key, or one line in all."""
    grid = maze.grid
    openings = sorted((cell, grid.lattice.side_names(cell)[side]) for cell, side in maze.openings)
    head = {"format": FORMAT, "version": VERSION, "grid": grid.description, "cells": grid.size}
    if grid.crossings:
        head["crossings"] = [
            {"cell": cell, "tunnel": "horizontal" if horizontal else "vertical"} for cell, horizontal in grid.crossings
        ]
    ends = {
        "openings": [{"cell": cell, "side": side} for cell, side in openings],
        "start": maze.start,
        "goals": maze.goals,
    }
    tail = {"stats": maze.stats._asdict(), "provenance": maze.provenance and maze.provenance._asdict()}
    write = _on_one_line if one_line else _a_line_each
    colon = b":" if one_line else b": "
    members = [
        write(head),
        b'"blocked"' + colon + (encoding.cells_json(grid.blocked) if grid.is_masked else b"[]"),
        b'"passages"' + colon + encoding.pairs_json(encoding.passage_pairs(grid.table, maze.open_sides)),
        write(ends),
        b'"solution"' + colon + (b"null" if maze.solution is None else encoding.cells_json(maze.solution)),
        write(tail),
    ]
    return b"{%b}\n" % b",".join(members) if one_line else b"{\n  %b\n}\n" % b",\n  ".join(members)


def _on_one_line(members: Mapping[str, object]) -> bytes:
    return _compact(members)[1:-1].encode()


def _a_line_each(members: Mapping[str, object]) -> bytes:
    return ",\n  ".join(f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in members.items()).encode()
