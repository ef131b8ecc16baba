"""Rooms cleared in a finished maze. Its corridors already reach every cell, so each room has its doors."""

from typing import Self

from pydantic import Field, model_validator

import mazepipe

TRIES_FOR_A_ROOM = 50


class Rooms(mazepipe.Stage):
    """Clear rectangular rooms in a square maze, which makes it a dungeon."""

    name = "rooms"
    main_option = "count"
    count: int = Field(3, ge=0, description="How many rooms. No two touch.")
    smallest: int = Field(2, ge=2, description="The fewest cells along a room's side.")
    largest: int = Field(4, ge=2, description="The most cells along a room's side.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.smallest > self.largest:
            raise ValueError("smallest is above largest")
        return self

    def check(self, plan: mazepipe.Plan) -> None:
        plan.change_walls()
        if plan.grid.kind != "square" or plan.grid.is_woven:
            raise mazepipe.InputError(f"rooms need a square grid with no weave, and this one is {plan.grid}")
        if min(plan.grid.width, plan.grid.height) < self.smallest:
            raise mazepipe.InputError(f"no room of {self.smallest} cells a side fits in a {plan.grid} grid")

    def run(self, maze: mazepipe.Maze, context: mazepipe.Context) -> mazepipe.Maze:
        grid, taken, walls = maze.grid, set[int](), []
        for _ in range(self.count):
            room = self._place(grid, taken, context.rng)
            around = [(cell, other) for cell in room for other in grid.neighbors(cell)]
            taken.update(other for _, other in around)
            walls += [(cell, other) for cell, other in around if cell < other and other in room]
        for cell, other in walls:
            context.trace.open(cell, other)
        return maze.rewired(opened=walls)

    def _place(self, grid: mazepipe.Grid, taken: set[int], rng: mazepipe.Rng) -> list[int]:
        """The cells of a room that keeps clear of `taken` and of a mask."""
        for _ in range(TRIES_FOR_A_ROOM):
            width, height = (rng.randint(self.smallest, min(self.largest, most)) for most in (grid.width, grid.height))
            left, top = rng.randint(0, grid.width - width), rng.randint(0, grid.height - height)
            room = [y * grid.width + x for y in range(top, top + height) for x in range(left, left + width)]
            if all(cell in grid and cell not in taken for cell in room):
                return room
        raise mazepipe.Rejected(f"there was no space for {self.count} rooms; ask for fewer or smaller ones")


@mazepipe.hookimpl
def mazepipe_register(registry: mazepipe.Registry) -> None:
    registry.add(Rooms)
