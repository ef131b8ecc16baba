"""Every style shows the maze that the document holds, on every grid and in every format."""

import io
import json
import xml.etree.ElementTree as ET
from itertools import pairwise
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
import resvg_py
from PIL import Image
from support import GRIDS, one_maze, render

import mazepipe

CELL = 40
STYLES = ["lines", "rounded", "paths"]
LOOK = {"cell_size": CELL, "wall_width": 4, "floor_color": "#ffff00", "solution_color": "#ff0000", "marks": False}
BLACK, YELLOW, RED = (0, 0, 0), (255, 255, 0), (255, 0, 0)


class Torus(mazepipe.GridKind):
    name = "own_torus"
    width: int = 5
    height: int = 4

    def cell_count(self):
        return self.width * self.height

    def neighbors(self, cell):
        y, x = divmod(cell, self.width)
        steps = (0, -1), (1, 0), (0, 1), (-1, 0)
        return [(y + down) % self.height * self.width + (x + right) % self.width for right, down in steps]

    def corners(self, cell):
        y, x = divmod(cell, self.width)
        return [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]


def picture(maze, format="png", **options):
    data = render(maze, format, **options)
    if format == "svg":
        data = bytes(resvg_py.svg_to_bytes(svg_string=data.decode()))
    if format == "pdf":
        return pypdfium2.PdfDocument(data)[0].render(scale=96 / 72).to_pil().convert("RGB")
    return Image.open(io.BytesIO(data)).convert("RGBA" if options.get("background") == "transparent" else "RGB")


def placed(maze, image):
    """From the grid's units to pixels, given that the grid lies in the middle of the picture."""
    left, top, right, bottom = mazepipe.Figure(maze, mazepipe.Look()).bounds
    origin = complex(image.width - (left + right) * CELL, image.height - (top + bottom) * CELL) / 2
    return lambda point: origin + CELL * complex(*point)


def colors_between(image, start, end):
    points = (start + (end - start) * step / 80 for step in range(81))
    return {image.getpixel((int(point.real), int(point.imag))) for point in points}


def meets_a_wall(image, start, end):
    return any(max(color) < 90 for color in colors_between(image, start, end))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("grid", [*GRIDS[:3], GRIDS[4], {"kind": Torus}], ids=str)
def test_one_can_walk_from_a_cell_through_exactly_its_open_sides(grid, style):
    maze = one_maze(grid, "generate")
    image = picture(maze, style=style, **LOOK)
    at = placed(maze, image)
    for cell in maze.grid.cells:
        center = at(maze.grid.center(cell))
        assert image.getpixel((int(center.real), int(center.imag))) == YELLOW
        for side in range(len(maze.grid.lattice.corners(cell))):
            middle = sum(map(at, maze.grid.side_ends(cell, side))) / 2
            assert meets_a_wall(image, center, middle) != bool(maze.open_sides[cell] >> side & 1)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("grid", GRIDS, ids=str)
def test_the_three_still_formats_look_alike_and_the_route_touches_no_wall(grid, style):
    maze, options = one_maze(grid), LOOK | {"style": style, "solution": True, "paper": None, "cell_size": 24}
    png, svg, pdf = (picture(maze, format, **options) for format in ("png", "svg", "pdf"))
    for other in (svg, pdf):
        assert abs(other.width - png.width) <= 1 >= abs(other.height - png.height)
        small = [np.asarray(each.resize((png.width // 6, png.height // 6), Image.BOX), int) for each in (png, other)]
        assert np.abs(small[0] - small[1]).mean() < 9
    bare = np.asarray(picture(maze, **options | {"solution": False}))
    assert bare[(np.asarray(png) == RED).all(axis=2)].max(axis=1).min() > 128


@pytest.mark.parametrize("style", STYLES)
def test_a_bridge_is_walled_off_from_the_road_beneath(style):
    maze = one_maze(GRIDS[5])
    image = picture(maze, style=style, **LOOK)
    at = placed(maze, image)
    assert maze.grid.crossings
    for cell, horizontal in maze.grid.crossings:
        center, under = at(maze.grid.center(cell)), CELL / 2 if horizontal else CELL * 0.5j
        assert [meets_a_wall(image, center, center + under * turn) for turn in (1, 1j, -1, -1j)] == [True, False] * 2


@pytest.mark.parametrize("style", STYLES)
def test_a_route_across_a_seam_comes_in_pieces_that_never_cross_the_page(style):
    torus, route = one_maze({"kind": Torus}, "generate").grid, (6, 5, 9, 4, 19, 18)
    maze = mazepipe.Maze.from_passages(torus, pairwise(route), start=6, goals=(18,), solution=route)
    assert len(mazepipe.route_lines(maze)) == 3
    image = picture(maze, style=style, solution=True, **LOOK)
    at = placed(maze, image)
    for cell in maze.grid.cells:
        center = at(maze.grid.center(cell))
        near = colors_between(image, center - 8 - 8j, center + 8 + 8j) | colors_between(
            image, center - 8 + 8j, center + 8 - 8j
        )
        assert (RED in near) == (cell in maze.solution)


@pytest.mark.parametrize("style", [*STYLES, "blocks"])
def test_a_filled_solution_colors_its_cells_and_no_others(style):
    maze = one_maze(GRIDS[0])
    image = picture(maze, style=style, solution="fill", **LOOK | {"cell_size": CELL // (1 + (style == "blocks"))})
    centers = map(placed(maze, image), map(maze.grid.center, maze.grid.cells))
    colored = [image.getpixel((int(center.real), int(center.imag))) != YELLOW for center in centers]
    assert colored == [cell in maze.solution for cell in maze.grid.cells]


@pytest.mark.parametrize("format", ["png", "svg", "gif"])
@pytest.mark.parametrize("style", [*STYLES, "blocks"])
def test_a_transparent_background_leaves_only_the_maze(format, style):
    maze = one_maze({"width": 7, "height": 7, "mask": "ring"}).replace(solution=None)
    image = picture(maze, format, style=style, background="transparent", **LOOK)
    found = {color for _, color in image.getcolors(1 << 16)}
    assert image.getpixel((0, 0))[3] == image.getpixel((image.width // 2, image.height // 2))[3] == 0
    assert {(*BLACK, 255), (*YELLOW, 255)} <= found
    assert not any(blue > 8 and alpha > 8 for _, _, blue, alpha in found)  # no white fringe


def test_in_shaded_blocks_a_gap_has_the_color_of_its_later_cell_as_in_the_first_release():
    maze = one_maze({"width": 6, "height": 6})
    image = picture(maze, style="blocks", shade=True, marks=False, cell_size=1, margin=0)
    for cell, later in maze.passages():
        (y, x), (later_y, later_x) = divmod(cell, 6), divmod(later, 6)
        assert image.getpixel((x + later_x + 1, y + later_y + 1)) == image.getpixel((2 * later_x + 1, 2 * later_y + 1))


def test_added_shapes_are_scaled_with_the_maze_and_given_room():
    figure = mazepipe.Figure(one_maze({"width": 2, "height": 2}), mazepipe.Look())
    note = mazepipe.Text("note", "hi", 1, 3, 0.5, "#000000")
    more = figure.adding(on_top=[note], bounds=mazepipe.Box(0, 2, 2, 3)).tinting([3], "#00ff00")
    tint, *_, last = more.shapes(mazepipe.Frame(10, 5, 5), 1)
    assert (last.x, last.baseline, last.size) == (15, 35, 5)
    assert set(tint.outlines[0]) == {(15, 15), (25, 15), (25, 25), (15, 25)}
    assert (figure.bounds, more.bounds) == ((0, 0, 2, 2), (0, 0, 2, 3))


def test_an_svg_declares_only_what_svg_1_1_allows():
    svg = render(one_maze(GRIDS[0]), "svg")
    assert {name for _, (name, _) in ET.iterparse(io.BytesIO(svg), ["start-ns"])} == {"", "xlink"}


@pytest.mark.parametrize("suffix", ["svg", "png", "pdf", "gif", "html"])
def test_a_bare_graph_is_refused_by_every_picture(suffix, cli):
    graph = {"grid": {"kind": "x"}, "cells": 2, "start": 0, "goals": [1], "passages": [[0, 1]]}
    Path("bare.json").write_text(json.dumps({"format": "mazepipe.maze", "version": 1, **graph}))
    status, _, errors = cli("solve", "bare.json", "-o", f"b.{suffix}")[:3]
    assert status == 2
    assert "no installed plugin provides the grid kind 'x'" in errors


def test_a_grid_that_is_defined_again_is_drawn_with_its_new_corners():
    def ring_with(radius):
        class Ring(mazepipe.GridKind):
            name = "ring"

            def cell_count(self):
                return 1

            def neighbors(self, cell):
                return [None] * 4

            def corners(self, cell):
                return [(0, -radius), (radius, 0), (0, radius), (-radius, 0)]

            def arc_center(self):
                return 0, 0

        return mazepipe.Maze(grid=mazepipe.Grid(Ring()), open_sides=bytes(1))

    mazes = [ring_with(1), ring_with(3)]
    assert mazes[0].grid == mazes[1].grid
    widths = [float(ET.fromstring(render(maze, "svg", cell_size=10)).get("width")) for maze in mazes]
    assert widths[1] - widths[0] == pytest.approx(40, abs=1)
