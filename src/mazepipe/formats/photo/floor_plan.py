"""What a close-up shows: walls, faint lines, the floor within the maze's outline, and the gaps that lead in."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from mazepipe.formats.image.wall_pixels import Tone
from mazepipe.formats.photo.close_up import CloseUp, Spot
from mazepipe.formats.photo.ink import Levels, Pieces, distance_to, grown, usual_width
from mazepipe.formats.photo.options import Pixel
from mazepipe.formats.photo.outline import rim_of, sort_ink
from mazepipe.formats.photo.wall_strength import wall_strength
from mazepipe.formats.wall_map import Flags, bounds

WALL, FAINT = 0.3, 0.1
"""The ink of a wall and of a faint line, each as a share of that of the usual wall."""
CRACK = 0.12
"""With less room than this on either side, in corridors, a way is only a flaw in a wall."""
SIDE_ROOM = 0.04
"""A part of the floor that opens to the outside and has less than this share of it all is a notch in the outline."""


class Gap(NamedTuple):
    spot: Spot
    is_barred: bool
    """Whether a faint line runs across it."""


class FloorPlan:
    """All arrays have the shape of the close-up."""

    def __init__(self, close_up: CloseUp, tone: Tone, threshold: float | None) -> None:
        self.close_up, self.tone = close_up, tone
        strength, self.marks = wall_strength(close_up, tone)
        # This blur fills the hatching of a pen, and leaves a line faint if it is far thinner than the walls.
        blur = max(min(close_up.wall, close_up.corridor) / 4 - 1, 0)
        inked = ndimage.gaussian_filter(strength > (threshold or WALL), blur, output=np.float32) > 0.5
        self.walls, self.inside, loose = sort_ink(inked, close_up.corridor, close_up.wall)
        ignored = inked & ~self.walls & ~loose
        self.room = distance_to(self.walls)
        """How far each pixel is from the nearest wall."""
        self.corridor = usual_width(~self.walls & self.inside) or close_up.corridor
        faint = (strength > (threshold or max(FAINT, self._noise(strength)))) & ~grown(ignored, 3)
        self.faint = np.asarray((faint | grown(loose, 2)) & ~self.walls)
        """Pale lines, hairlines, and specks that touch no wall."""

    def _noise(self, strength: Levels) -> float:
        bare = strength[self.inside & (self.room > 0.3 * self.corridor)]
        usual, high = np.percentile(bare, [50, 80]) if len(bare) else (0, 0)
        return float(usual + 6 * (high - usual))

    @cached_property
    def rim(self) -> Flags:
        """The outermost pixels of the maze."""
        return rim_of(self.inside)

    @cached_property
    def floor(self) -> Flags:
        """Where a route may run."""
        parts = Pieces(self.inside & (self.room > max(CRACK * self.corridor, 1)))
        is_notch = (parts.within(self.rim) > 0) & (parts.areas < SIDE_ROOM * parts.areas.sum())
        return parts.pixels(~is_notch)

    @cached_property
    def faint_lines(self) -> Flags:
        """Without the blur along the walls."""
        return self.faint & self.inside & (self.room > 0.25 * self.corridor)

    @cached_property
    def gaps(self) -> list[Gap]:
        """From the top down. Of two that are about level, the left one comes first."""
        mouths = Pieces(grown(self.rim & self.floor, 1))
        middles = np.where(self.rim & self.floor, self.room, 0)
        gaps = []
        for label, box in enumerate(mouths.boxes[1:], 1):
            row, column = np.unravel_index(np.argmax(middles[box] * (mouths.labels[box] == label)), mouths.sizes[label])
            spot = box[0].start + int(row), box[1].start + int(column)
            if self.room[spot] > 0.2 * self.corridor:
                across = self.faint & self.disk(spot, 0.7 * self.corridor) & (self.room > 0.8 * self.room[spot])
                gaps.append(Gap(spot, bool(across.any())))
        return sorted(gaps, key=lambda gap: 2 * gap.spot[0] + gap.spot[1])

    def disk(self, spot: Spot, radius: float) -> Flags:
        rows, columns = np.ogrid[: self.walls.shape[0], : self.walls.shape[1]]
        return np.asarray((columns - spot[1]) ** 2 <= radius**2 - (rows - spot[0]) ** 2)

    def holds(self, point: Pixel) -> bool:
        """Whether a point of the original lies in the box around the maze."""
        spot = self.close_up.spot(point)
        return all(side.start <= place < side.stop for side, place in zip(bounds(self.inside), spot, strict=True))

    def distance_from(self, point: Pixel) -> float:
        return float(np.hypot(*(np.argwhere(self.inside) - self.close_up.spot(point)).T).min() / self.close_up.scale)
