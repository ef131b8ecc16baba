from pydantic import Field

from mazepipe import Context, Designer, Ends, Grid, MaskOption, Maze, Passages, PlacementOption, Plan, Rng
from mazepipe.kernels import designing

CLEAR_OVERLAP = 0.8


class HiddenPicture(Designer):
    """A maze whose solution, when shaded, shows a picture."""

    name = "hidden_picture"
    picture: MaskOption = Field("heart", description="{shape: star}, {text: HI} or {image: file.png}.")  # type: ignore[assignment]
    placement: PlacementOption | None = Field(
        None, description="Where the start and the goal lie. By default they are far apart, and near the picture."
    )

    def check(self, plan: Plan) -> None:
        if self.picture.for_set("") is self.picture:  # or else it is not known yet
            self.picture.apply(plan.grid)
        if self.placement is not None:
            self.placement.check(plan)

    def design(self, grid: Grid, context: Context) -> Maze:
        shape, _ = self.picture.for_set(context.set_name).apply(grid)
        picture = bytes(cell in shape and cell in grid for cell in range(grid.size))
        room = Maze(grid=grid, open_sides=grid.table.all_open())
        if self.placement is None:
            room = _ends_near(picture, room, context.rng).set_on(room)
        else:
            room = self.placement.apply(room, context.rng)
        assert room.start is not None
        passages = Passages(grid, context.trace)
        route = designing.hidden_picture(passages.carver, context.rng, room.start, room.goals[0], picture)
        shared = sum(picture[cell] for cell in route)
        if shared < CLEAR_OVERLAP * (picture.count(1) + len(route) - shared):
            context.note(f"the picture is too fine for the {grid} grid, and will look rough; a larger grid would help")
        return room.replace(open_sides=bytes(passages.open_sides)).with_openings(room.openings)


def _ends_near(picture: bytes, room: Maze, rng: Rng) -> Ends:
    """Two cells of the rim, since the way from each to the picture is shaded too."""
    rim = list(room.grid.rim)
    rng.shuffle(rim)
    to_picture = room.distances(*(cell for cell in room.grid.cells if picture[cell]))
    first = min(rim, key=to_picture.__getitem__)
    to_first = room.distances(first)
    far = max(to_first[cell] for cell in rim) * 3 // 4
    second = min((cell for cell in rim if to_first[cell] >= far), key=to_picture.__getitem__)
    return Ends(min(first, second), (max(first, second),))
