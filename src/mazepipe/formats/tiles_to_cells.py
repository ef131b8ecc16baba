"""From tiles to cells and walls."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from mazepipe.errors import InputError
from mazepipe.formats.wall_map import Flags, Mark, WallMap, between_cells, bounds, cell_mark, first_of

MOST_OPENINGS = 4
"""An outline with more gaps than this is not taken for a maze's outer wall."""
BORDERS = ((0, 0), (1, 1), (0, 1), (1, 0))
"""The walls to add before and after a maze that lacks some of its border."""


class Rhythm(NamedTuple):
    """Along one axis, a wall this thick begins every `pitch` tiles."""

    wall: int = 1
    pitch: int = 2

    def samples(self, length: int) -> list[int]:
        """One tile of each wall and each corridor."""
        return sorted([*range(0, length, self.pitch), *range(self.wall, length, self.pitch)])


def as_cells(wall_map: WallMap) -> WallMap:
    """A regular block maze as cells. Its walls and its corridors may each be any number of tiles wide."""
    if not wall_map.walls.any():
        raise _not_cells("it has no walls")
    for walls, left, top in _framings(wall_map.walls):
        for down, across in _rhythms(walls):
            tiles = walls[np.ix_(down.samples(walls.shape[0]), across.samples(walls.shape[1]))]
            if min(tiles.shape) >= 3 and _first_fault(tiles) is None:
                folded = between_cells(tiles[::2, 1::2], tiles[1::2, ::2], tiles[1::2, 1::2])
                origin = left + across.wall, top + down.wall
                starts, goals = (
                    [_moved(mark, origin, across, down, folded) for mark in marks]
                    for marks in (wall_map.starts, wall_map.goals)
                )
                return replace(wall_map, walls=folded, unit="cell", starts=starts, goals=goals)
    rows, columns = wall_map.walls.shape
    fault = _first_fault(wall_map.walls) if rows % 2 and columns % 2 and min(rows, columns) >= 3 else None
    where = f" (see tile {fault[1]},{fault[0]})" if fault else ""
    raise _not_cells(f"its walls are not on a regular grid{where}")


def _not_cells(reason: str) -> InputError:
    return InputError(f"{reason}, so it cannot be read as cells", suggestion="set unit to tile", fix={"unit": "tile"})


def _moved(mark: Mark, origin: tuple[int, int], across: Rhythm, down: Rhythm, walls: Flags) -> Mark:
    return cell_mark((mark.x - origin[0]) // across.pitch, (mark.y - origin[1]) // down.pitch, walls, mark.place)


def _framings(walls: Flags) -> Iterator[tuple[Flags, int, int]]:
    """The tiles as they are, without a margin, and with the borders they may lack; each with its left and top."""
    yield walls, 0, 0
    rows, columns = bounds(walls)
    if walls[rows, columns].shape != walls.shape:
        yield walls[rows, columns], columns.start, rows.start
    for down, across in sorted(product(BORDERS, BORDERS), key=lambda sides: sides[0] != sides[1])[1:]:
        if (walls.shape[0] + sum(down)) % 2 and (walls.shape[1] + sum(across)) % 2:
            yield np.pad(walls, (down, across), constant_values=True), -across[0], -down[0]


def _rhythms(walls: Flags) -> Iterator[tuple[Rhythm, Rhythm]]:
    """What the rhythms down and across may be, the likeliest first."""
    is_odd = walls.shape[0] % 2 and walls.shape[1] % 2
    if is_odd and walls[::2, ::2].all() and not walls[1::2, 1::2].any():
        yield Rhythm(), Rhythm()
    if (down := _widest_rhythm(walls.T)) and (across := _widest_rhythm(walls)):
        yield down, across
    if is_odd:
        yield Rhythm(), Rhythm()


def _widest_rhythm(walls: Flags) -> Rhythm | None:
    edges = np.flatnonzero((walls[:, 1:] != walls[:, :-1]).any(axis=0)) + 1
    if not len(edges):
        return None
    length = walls.shape[1]
    rhythms = (Rhythm(length % pitch, pitch) for pitch in range(length - 1, 1, -1) if length % pitch)
    # The first edge ends the outer wall, unless a shaped maze leaves its first cells solid.
    likely_first = sorted(rhythms, key=lambda rhythm: rhythm.wall != edges[0])
    return next((each for each in likely_first if np.isin(edges % each.pitch, (0, each.wall)).all()), None)


def _first_fault(tiles: Flags) -> tuple[int, int] | None:
    """A tile that would join or part cells in a way that walls between them cannot."""
    faults = np.zeros_like(tiles)
    across, upright, solid = tiles[::2, 1::2], tiles[1::2, ::2], tiles[1::2, 1::2]
    around = across[1:-1, :-1] | across[1:-1, 1:] | upright[:-1, 1:-1] | upright[1:, 1:-1]
    around |= solid[:-1, :-1] | solid[:-1, 1:] | solid[1:, :-1] | solid[1:, 1:]
    faults[2:-1:2, 2:-1:2] = ~tiles[2:-1:2, 2:-1:2] & around
    breached = solid & ~(across[:-1] & across[1:] & upright[:, :-1] & upright[:, 1:])
    # The openings of a shaped maze lead into solid cells.
    if breached.sum() > min(MOST_OPENINGS, (~solid).sum() // MOST_OPENINGS) or solid.all():
        faults[1::2, 1::2] = breached | solid.all()
    return first_of(faults)


def without_outside(wall_map: WallMap) -> WallMap:
    """A wall map of cells with the empty ground around a shaped maze made solid, so that no route goes around it."""
    across, upright = wall_map.walls[::2, 1::2], wall_map.walls[1::2, ::2]
    sideways, up_and_down = np.pad(across, ((0, 0), (1, 1))), np.pad(upright, ((1, 1), (0, 0)))
    bare = ~(sideways[:, :-1] | sideways[:, 1:] | up_and_down[:-1] | up_and_down[1:])
    if not bare[:: bare.shape[0] - 1, :: bare.shape[1] - 1].any():
        return wall_map
    exposed = np.zeros_like(bare)
    for turns in range(4):
        exposed |= np.rot90(np.logical_and.accumulate(np.rot90(bare, turns)), -turns)
    outside = exposed[:-1, :-1] | exposed[:-1, 1:] | exposed[1:, :-1] | exposed[1:, 1:] | wall_map.walls[1::2, 1::2]
    inside = np.pad(~outside, 1)
    rim_across, rim_upright = inside[:-1, 1:-1] != inside[1:, 1:-1], inside[1:-1, :-1] != inside[1:-1, 1:]
    rim = int(rim_across.sum() + rim_upright.sum())
    gaps = int((rim_across & ~across).sum() + (rim_upright & ~upright).sum())
    is_marked = any(outside[mark.y // 2, mark.x // 2] for mark in (*wall_map.starts, *wall_map.goals))
    if is_marked or rim < 4 * MOST_OPENINGS or gaps > max(MOST_OPENINGS, rim // 10):
        return wall_map
    beyond_across, beyond_upright = ~(inside[:-1, 1:-1] | inside[1:, 1:-1]), ~(inside[1:-1, :-1] | inside[1:-1, 1:])
    return replace(wall_map, walls=between_cells(across | beyond_across, upright | beyond_upright, outside))
