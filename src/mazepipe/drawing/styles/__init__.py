"""The ways to draw walls and floors, one for each `style`."""

from mazepipe.drawing.look import Look
from mazepipe.drawing.styles.base import Style
from mazepipe.drawing.styles.blocks import BlockStyle
from mazepipe.drawing.styles.lines import LineStyle, RoundedStyle, WovenStyle
from mazepipe.drawing.styles.roads import RoadStyle, RoundedWovenStyle
from mazepipe.model.grid import Grid

FLAT: dict[str, type[Style]] = {"lines": LineStyle, "rounded": RoundedStyle, "paths": RoadStyle, "blocks": BlockStyle}
WOVEN: dict[str, type[Style]] = FLAT | {"lines": WovenStyle, "rounded": RoundedWovenStyle}


def style_of(grid: Grid, look: Look) -> type[Style]:
    return BlockStyle if grid.capabilities.tile_map else (WOVEN if grid.crossings else FLAT)[look.style]
