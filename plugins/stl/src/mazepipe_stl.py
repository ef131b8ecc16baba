"""A maze as one watertight solid, in binary STL: a base with the walls standing on it."""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING, BinaryIO, Self

from pydantic import Field, model_validator

import mazepipe

if TYPE_CHECKING:
    from manifold3d import Manifold  # type: ignore[import-not-found, unused-ignore]

Polygons = list[list[list[tuple[float, float]]]]

HEADER = b"A maze in millimeters, made by mazepipe".ljust(80)
TRIANGLE = [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")]
BASE_REACH = 0.45
"""The base ends this share of a wall beyond the cells: just inside the outer wall, so the two leave no slivers."""


class Stl(mazepipe.Renderer):
    """A solid at true size for a 3D printer, such as a marble maze."""

    name = "stl"
    suffixes = (".stl",)
    cell_size: mazepipe.Millimeters = Field(10, ge=1, le=1000, description="From the middle of a wall to the next.")
    wall_width: mazepipe.Millimeters = Field(1.6, ge=0.1, description="How thick the walls are.")
    wall_height: mazepipe.Millimeters = Field(6, ge=0.1, le=10_000, description="How far they rise above the base.")
    base: mazepipe.Millimeters = Field(2, ge=0.1, le=10_000, description="How thick the base is.")
    marble: mazepipe.Millimeters | None = Field(
        None, ge=1, description="The diameter of a marble that must fit. It gets a hollow at the start and each goal."
    )

    @model_validator(mode="after")
    def _leave_room_for_corridors(self) -> Self:
        if self.wall_width + (self.marble or 0) >= self.cell_size:
            marble = f" plus marble ({self.marble:g}mm)" if self.marble else ""
            raise ValueError(
                f"wall_width ({self.wall_width:g}mm){marble} must be less than cell_size ({self.cell_size:g}mm)"
            )
        return self

    def check(self, plan: mazepipe.Plan) -> None:
        grid = plan.grid
        if not grid.is_flat:
            raise mazepipe.InputError(
                f"stl needs a flat grid, and a marble could not take the tunnels, seams or stairs of a {grid} grid"
            )

    def render(self, maze: mazepipe.Maze, context: mazepipe.Context) -> bytes:
        walls = mazepipe.wall_polygons(maze, self.wall_width / self.cell_size)
        floor = mazepipe.floor_polygons(maze, BASE_REACH * self.wall_width / self.cell_size)
        if len(floor) > 1:
            raise mazepipe.InputError(f"the cells of this maze lie in {len(floor)} pieces, so it cannot be one solid")
        solid = self._raised(floor, self.base) + self._raised(walls, self.base + self.wall_height)
        if self.marble:
            self._check_fit(maze, self.marble)
            for cell in () if maze.start is None else (maze.start, *maze.goals):
                solid -= self._hollow(maze.grid.center(cell), self.marble / 2)
        left, front, *_ = solid.bounding_box()
        return _binary_stl(solid.translate((-left, -front, 0)))

    def compare(self, stored: BinaryIO, fresh: BinaryIO) -> str | None:
        return None if stored.read() == fresh.read() else "its triangles differ"

    def _check_fit(self, maze: mazepipe.Maze, marble: float) -> None:
        """A marble passes wherever a point passes between walls that are thicker by its diameter."""
        try:
            mazepipe.wall_polygons(maze, (self.wall_width + marble) / self.cell_size)
        except mazepipe.InputError as error:
            raise mazepipe.InputError(
                f"a marble of {marble:g}mm would stick: with its diameter added, {error}",
                suggestion="raise cell_size, or lower marble or wall_width",
            ) from None

    def _raised(self, polygons: Polygons, height: float) -> Manifold:
        from manifold3d import CrossSection

        # The grid's y grows downward, so it is turned over to make the solid look like the picture from above.
        area = CrossSection([ring for polygon in polygons for ring in polygon])
        return area.scale((self.cell_size, self.cell_size)).mirror((0, 1)).extrude(height)

    def _hollow(self, center: tuple[float, float], radius: float) -> Manifold:
        """The marble itself, sunk a little into the base."""
        from manifold3d import Manifold

        x, y = center
        height = self.base + radius - min(self.base / 2, radius / 3)
        return Manifold.sphere(radius, 48).translate((x * self.cell_size, -y * self.cell_size, height))


def _binary_stl(solid: Manifold) -> bytes:
    import numpy as np

    mesh = solid.to_mesh64()
    corners = np.asarray(mesh.vert_properties)[np.asarray(mesh.tri_verts)]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    lengths = np.linalg.norm(normals, axis=1, keepdims=True)
    triangles = np.zeros(len(corners), TRIANGLE)
    triangles["corners"], triangles["normal"] = corners, normals / np.where(lengths, lengths, 1)
    return HEADER + struct.pack("<I", len(triangles)) + triangles.tobytes()


@mazepipe.hookimpl
def mazepipe_register(registry: mazepipe.Registry) -> None:
    registry.add(Stl)
