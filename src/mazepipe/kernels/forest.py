"""Disjoint sets of cells, as trees. A root is its own parent, and a join keeps the earlier root."""

from __future__ import annotations

from array import array

from mazepipe.kernels.table import integers


def separate_trees(size: int) -> array[int]:
    """The parents in a forest where each cell is a tree by itself."""
    parent = integers(size, 0)
    for cell in range(size):
        parent[cell] = cell
    return parent


def unite(parent: array[int], cell: int, other: int) -> bool:
    """Join the trees of two cells, and say whether they were apart."""
    cell, other = _root(parent, cell), _root(parent, other)
    parent[max(cell, other)] = min(cell, other)
    return cell != other


def _root(parent: array[int], cell: int) -> int:
    while parent[cell] != cell:
        parent[cell] = parent[parent[cell]]
        cell = parent[cell]
    return cell
