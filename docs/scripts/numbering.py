"""Draws how each grid numbers its cells, for docs/document.md."""

from pathlib import Path

import mazepipe
from mazepipe.drawing.backends.svg import to_svg
from mazepipe.drawing.layout import draw, lay_out
from mazepipe.drawing.look import PictureOptions

GRIDS = {
    "square": {"width": 4, "height": 3},
    "hex": {"width": 4, "height": 3},
    "triangle": {"width": 5, "height": 2},
    "polar": {"rings": 2},
}

if __name__ == "__main__":
    registry, style = mazepipe.load_plugins(installed=False), PictureOptions(cell_size=36, wall_width=1.5, margin=4)
    for kind, options in GRIDS.items():
        grid = registry.grid(kind, **options)
        figure = mazepipe.Figure(mazepipe.Maze.from_passages(grid, []), style)
        scene, frame = draw(figure, style), lay_out(grid, style).frame
        centers = [frame.point(grid.center(cell)) for cell in grid.cells]
        numbers = [mazepipe.Text("cell", str(cell), x, y + 5, 15, "#c0201c") for cell, (x, y) in enumerate(centers)]
        picture = to_svg(scene._replace(shapes=[*scene.shapes, *numbers]))
        (Path(__file__).parents[1] / f"images/numbering-{kind}.svg").write_text(picture, "utf-8")
