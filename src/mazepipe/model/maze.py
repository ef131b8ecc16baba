"""The frozen, validated maze."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    InstanceOf,
    StrictInt,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from mazepipe.errors import InvalidMazeError
from mazepipe.kernels import encoding, measuring, searching
from mazepipe.model.caching import cached
from mazepipe.model.grid import Grid
from mazepipe.model.passages import Passages
from mazepipe.model.stats import Stats, measure


class Provenance(NamedTuple):
    """Where a maze came from: enough to make it again."""

    seed: int
    set: str
    index: int  # type: ignore[assignment]
    stages: tuple[Mapping[str, Any], ...] = ()


class Maze(BaseModel):
    """A grid, the open sides of its cells, and perhaps ends and a solution. An invalid one cannot be made."""

    model_config = ConfigDict(frozen=True, extra="forbid", ignored_types=(cached,))

    grid: InstanceOf[Grid]
    open_sides: bytes
    """One byte a cell, with bit n set where side n is open: a passage or, on a border, an opening."""
    start: StrictInt | None = None
    goals: tuple[StrictInt, ...] = ()
    solution: tuple[StrictInt, ...] | None = None
    """The cells from the start to a goal, both included."""
    provenance: InstanceOf[Provenance] | None = None

    def __init__(self, **fields: Any) -> None:
        _validate(self, fields, previous=None)

    __init__.__pydantic_base_init__ = True  # type: ignore[attr-defined]  # or validation would call it again

    @classmethod
    def from_passages(cls, grid: Grid, passages: Iterable[tuple[int, int]], **fields: Any) -> Maze:
        """A maze with these passages and every other wall standing."""
        carved = Passages(grid)
        carved.open_many(cell for first, second in passages for cell in (first, second))
        return cls(grid=grid, open_sides=bytes(carved.open_sides), **fields)

    def replace(self, **changes: Any) -> Self:
        """A validated copy with some fields changed."""
        fields = self.__dict__.copy()
        for name in _CACHED:
            fields.pop(name, None)
        changed = object.__new__(self.__class__)
        _validate(changed, fields | changes, previous=self)
        return changed if "grid" in changes or "open_sides" in changes else self._share_parts(changed)

    def _share_parts(self, same_passages: Self) -> Self:
        if "part_count" in self.__dict__:
            same_passages.__dict__["part_count"] = self.part_count
        return same_passages

    def rewired(self, opened: Iterable[tuple[int, int]] = (), closed: Iterable[tuple[int, int]] = ()) -> Self:
        """A copy with these passages carved and those walled up. It has no solution."""
        passages = Passages(self.grid)
        passages.open_sides[:] = self.open_sides
        for cell, other in opened:
            passages.open(cell, other)
        for cell, other in closed:
            passages.close(cell, other)
        return self.replace(open_sides=bytes(passages.open_sides), solution=None)

    def with_openings(self, openings: Iterable[tuple[int, int]], **changes: Any) -> Self:
        """A copy whose border is open at each of these (cell, side), and nowhere else."""
        open_sides = self.without_openings()
        for cell, side in openings:
            open_sides[cell] |= 1 << side
        return self._share_parts(self.replace(open_sides=bytes(open_sides), **changes))

    def without_openings(self) -> bytearray:
        open_sides = bytearray(self.open_sides)
        for cell, side in self.openings:
            open_sides[cell] &= ~(1 << side)
        return open_sides

    def with_provenance(self, provenance: Provenance) -> Self:
        # Provenance has no bearing on validity, so the checks and the cached statistics still hold.
        stamped = self.__copy__()
        stamped.__dict__["provenance"] = provenance
        return stamped

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """The same as `replace`; pydantic's own method would skip validation."""
        return self.replace(**(update or {}))

    @classmethod
    def model_construct(cls, _fields_set: set[str] | None = None, **values: Any) -> Self:  # type: ignore[override]
        """The same as the constructor; pydantic's own method would skip validation."""
        return cls(**values)

    def exits(self, cell: int) -> list[int]:
        """The cells that a passage from this one leads to, clockwise."""
        table = self.grid.table
        sides = self.open_sides[cell] & table.linked(cell)
        return [table.neighbor(cell, side) for side in range(table.sides) if sides >> side & 1]

    def passages(self) -> Iterator[tuple[int, int]]:
        """Every passage as (lower cell, higher cell), in sorted order."""
        cells = iter(encoding.passage_pairs(self.grid.table, self.open_sides))
        return zip(cells, cells, strict=True)

    def distances(self, *sources: int) -> list[int]:
        """For each cell, the steps from the nearest of these cells, or -1 where there is no way."""
        return searching.distances(self.grid.table, self.open_sides, sources).tolist()

    @cached
    def openings(self) -> tuple[tuple[int, int], ...]:
        """Each (cell, side) where the border is open."""
        return tuple(measuring.openings(self.grid.table, self.open_sides))

    @cached
    def part_count(self) -> int:
        return measuring.part_count(self.grid.table, self.open_sides)

    @cached
    def stats(self) -> Stats:
        """Counts and difficulty, worked out when first asked for."""
        return measure(self.grid, self.open_sides, self.part_count, self.start, self.goals, self.solution)

    @model_validator(mode="after")
    def _check(self, info: ValidationInfo) -> Self:
        previous = info.context
        if not isinstance(previous, Maze) or self.grid is not previous.grid:
            previous = None
        if previous is None or self.open_sides is not previous.open_sides:
            self._check_walls(valid=bytes(self.grid.size) if previous is None else previous.open_sides)
        if previous is None or self.start != previous.start or self.goals != previous.goals:
            self._check_ends()
        if self.solution is not None and (fault := self.fault_in_route(self.solution)):
            raise ValueError(f"the solution {fault}")
        return self

    def _check_walls(self, valid: bytes) -> None:
        grid = self.grid
        if len(self.open_sides) != grid.size:
            raise ValueError(f"open_sides has {len(self.open_sides)} bytes for {grid.size} cells")
        if (cell := measuring.first_bad_cell(grid.table, self.open_sides, valid)) >= 0:
            raise ValueError(f"cell {cell} disagrees with a neighbor about a wall, or has a side open that it lacks")
        if grid.capabilities.tile_map and self.without_openings() != grid.table.all_open():
            raise ValueError("on a tiles grid only blocked cells are walls, so all neighbors must be joined")

    def _check_ends(self) -> None:
        grid, start, goals = self.grid, self.start, self.goals
        if (start is None) != (not goals):
            raise ValueError("a maze has a start and at least one goal, or neither")
        if start is not None and start not in grid:
            raise ValueError(f"the start, {start}, is not a usable cell")
        for goal in goals:
            if goal not in grid:
                raise ValueError(f"the goal {goal} is not a usable cell")
        if len(set(goals)) < len(goals):
            raise ValueError("a goal is listed twice")

    def fault_in_route(self, route: tuple[int, ...]) -> str | None:
        """Why this is no walk from the start to a goal, or None if it is one."""
        if not route:
            return "is empty"
        if route[0] != self.start:
            return f"begins at cell {route[0]}, not at the start, {self.start}"
        try:
            step = measuring.first_bad_step(self.grid.table, self.open_sides, route)
        except OverflowError:
            return "holds a number that is no cell"
        if step:
            cell, other = route[step - 1], route[step]
            fault = "goes through a wall" if other in self.grid.neighbors(cell) else "is not a move to a neighbor"
            return f"fails at step {step}: from cell {cell} to cell {other} {fault}"
        if route[-1] not in self.goals:
            return f"ends at cell {route[-1]}, which is not a goal"
        return None

    def _content(self) -> tuple[object, ...]:
        return self.grid, self.open_sides, self.start, self.goals, self.solution

    def __eq__(self, other: object) -> bool:
        """Mazes are equal whatever their provenance."""
        return isinstance(other, Maze) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash(self._content())

    def __repr__(self) -> str:
        solved = "unsolved" if self.solution is None else f"solved in {len(self.solution) - 1} steps"
        return f"<Maze {self.grid}, {solved}>"

    __str__ = __repr__

    def _repr_svg_(self) -> str | None:
        from mazepipe.drawing.notebook import preview

        return preview(self)


_CACHED = ("openings", "stats", "part_count")


def _validate(blank: Maze, fields: dict[str, Any], previous: Maze | None) -> None:
    try:
        blank.__pydantic_validator__.validate_python(fields, self_instance=blank, context=previous)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        fault = f"{where}: {first['msg']}" if where else str(first["ctx"]["error"])
        raise InvalidMazeError(fault) from None
