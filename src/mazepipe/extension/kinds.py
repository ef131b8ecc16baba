"""The kinds of plugin.

A released base class never gains a member or a reserved key, since a plugin may already use that name for an option or
a method. A new power is a subclass, which a plugin chooses.
"""

from mazepipe.extension.generators import Generator
from mazepipe.extension.grids import GridKind
from mazepipe.extension.layers import Layer
from mazepipe.extension.loaders import Loader
from mazepipe.extension.masks import Mask
from mazepipe.extension.metrics import Metric
from mazepipe.extension.outputs import Collector, Output, Renderer
from mazepipe.extension.placements import Placement
from mazepipe.extension.plugin import Plugin
from mazepipe.extension.solvers import Solver
from mazepipe.extension.stages import Stage
from mazepipe.extension.themes import Theme

__all__ = [
    "CATEGORIES",
    "KINDS",
    "Collector",
    "Generator",
    "GridKind",
    "Loader",
    "Output",
    "Renderer",
    "Solver",
    "Stage",
]

KINDS: tuple[type[Plugin], ...] = (
    GridKind,
    Mask,
    Generator,
    Placement,
    Solver,
    Metric,
    Layer,
    Stage,
    Loader,
    Renderer,
    Collector,
    Theme,
)
CATEGORIES = {kind.category: kind for kind in KINDS}
