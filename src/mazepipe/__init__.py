"""Generate, solve, draw, print and play mazes.

`__all__` is the whole public API, beside `mazepipe.testing`. Each name is imported when first used, so that
`import mazepipe` costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from mazepipe.version import VERSION

__version__ = VERSION

_HOMES = {
    "drawing.boxes": "Box",
    "drawing.figure": "Figure",
    "drawing.look": "Look",
    "drawing.page_design": "PageDesign",
    "drawing.scene": "Arc Bitmap Curve Fill Frame Scene Shape Stroke Text Tiles flatten",
    "drawing.units": "Millimeters mix",
    "engine.api": "apply from_array load load_all make render save solve",
    "engine.photos": "read_photo",
    "engine.pipeline": "Pipeline",
    "engine.plugins": "load_plugins",
    "engine.report": "Report",
    "errors": "InputError InvalidMazeError MazepipeError PluginError Problem Rejected UnmetError",
    "extension.by_name": "ByName",
    "extension.context": "Context Plan STANDARD_OUTPUT",
    "extension.fitted_grids": "FittedGrid",
    "extension.generators": "Designer Generator TracedGenerator",
    "extension.ends": "GivenEnds",
    "extension.grids": "GridKind PanelGrid RectangularGrid RegularGrid",
    "extension.hooks": "hookimpl",
    "extension.layers": "HandlesLayers Layer",
    "extension.lines": "corridor_lines route_lines wall_lines",
    "extension.loaders": "CollectionLoader GuidedLoader Loader LoadRequest",
    "extension.masks": "Mask MaskOption",
    "extension.metrics": "Metric",
    "extension.outputs": "ChapterCollector Collector Output Renderer StreamingCollector",
    "extension.pictures": "PictureRenderer",
    "extension.pixel_masks": "PixelMask",
    "extension.placements": "Placement PlacementOption",
    "extension.plugin": "Plugin",
    "extension.polygons": "floor_polygons wall_polygons",
    "extension.registry": "Registry",
    "extension.silhouettes": "Silhouette",
    "extension.solvers": "ContextSolver Solver",
    "extension.stages": "DelegatingStage FileStage Stage",
    "extension.themes": "Theme Themed",
    "formats.photo.photo": "Photo PhotoRoute",
    "kernels.rng": "Rng",
    "kernels.trace": "Trace",
    "model.ends": "Ends",
    "model.grid": "Grid",
    "model.lattice": "Capabilities",
    "model.maze": "Maze",
    "model.mosaic": "CellShape",
    "model.passages": "Passages",
    "model.rules": "Rules",
    "model.stats": "Stats",
    "options": "InputPath Options Share",
}

if TYPE_CHECKING:
    from mazepipe.drawing.boxes import Box as Box
    from mazepipe.drawing.figure import Figure as Figure
    from mazepipe.drawing.look import Look as Look
    from mazepipe.drawing.page_design import PageDesign as PageDesign
    from mazepipe.drawing.scene import Arc as Arc
    from mazepipe.drawing.scene import Bitmap as Bitmap
    from mazepipe.drawing.scene import Curve as Curve
    from mazepipe.drawing.scene import Fill as Fill
    from mazepipe.drawing.scene import Frame as Frame
    from mazepipe.drawing.scene import Scene as Scene
    from mazepipe.drawing.scene import Shape as Shape
    from mazepipe.drawing.scene import Stroke as Stroke
    from mazepipe.drawing.scene import Text as Text
    from mazepipe.drawing.scene import Tiles as Tiles
    from mazepipe.drawing.scene import flatten as flatten
    from mazepipe.drawing.units import Millimeters as Millimeters
    from mazepipe.drawing.units import mix as mix
    from mazepipe.engine.api import apply as apply
    from mazepipe.engine.api import from_array as from_array
    from mazepipe.engine.api import load as load
    from mazepipe.engine.api import load_all as load_all
    from mazepipe.engine.api import make as make
    from mazepipe.engine.api import render as render
    from mazepipe.engine.api import save as save
    from mazepipe.engine.api import solve as solve
    from mazepipe.engine.photos import read_photo as read_photo
    from mazepipe.engine.pipeline import Pipeline as Pipeline
    from mazepipe.engine.plugins import load_plugins as load_plugins
    from mazepipe.engine.report import Report as Report
    from mazepipe.errors import InputError as InputError
    from mazepipe.errors import InvalidMazeError as InvalidMazeError
    from mazepipe.errors import MazepipeError as MazepipeError
    from mazepipe.errors import PluginError as PluginError
    from mazepipe.errors import Problem as Problem
    from mazepipe.errors import Rejected as Rejected
    from mazepipe.errors import UnmetError as UnmetError
    from mazepipe.extension.by_name import ByName as ByName
    from mazepipe.extension.context import STANDARD_OUTPUT as STANDARD_OUTPUT
    from mazepipe.extension.context import Context as Context
    from mazepipe.extension.context import Plan as Plan
    from mazepipe.extension.ends import GivenEnds as GivenEnds
    from mazepipe.extension.fitted_grids import FittedGrid as FittedGrid
    from mazepipe.extension.generators import Designer as Designer
    from mazepipe.extension.generators import Generator as Generator
    from mazepipe.extension.generators import TracedGenerator as TracedGenerator
    from mazepipe.extension.grids import GridKind as GridKind
    from mazepipe.extension.grids import PanelGrid as PanelGrid
    from mazepipe.extension.grids import RectangularGrid as RectangularGrid
    from mazepipe.extension.grids import RegularGrid as RegularGrid
    from mazepipe.extension.hooks import hookimpl as hookimpl
    from mazepipe.extension.layers import HandlesLayers as HandlesLayers
    from mazepipe.extension.layers import Layer as Layer
    from mazepipe.extension.lines import corridor_lines as corridor_lines
    from mazepipe.extension.lines import route_lines as route_lines
    from mazepipe.extension.lines import wall_lines as wall_lines
    from mazepipe.extension.loaders import CollectionLoader as CollectionLoader
    from mazepipe.extension.loaders import GuidedLoader as GuidedLoader
    from mazepipe.extension.loaders import Loader as Loader
    from mazepipe.extension.loaders import LoadRequest as LoadRequest
    from mazepipe.extension.masks import Mask as Mask
    from mazepipe.extension.masks import MaskOption as MaskOption
    from mazepipe.extension.metrics import Metric as Metric
    from mazepipe.extension.outputs import ChapterCollector as ChapterCollector
    from mazepipe.extension.outputs import Collector as Collector
    from mazepipe.extension.outputs import Output as Output
    from mazepipe.extension.outputs import Renderer as Renderer
    from mazepipe.extension.outputs import StreamingCollector as StreamingCollector
    from mazepipe.extension.pictures import PictureRenderer as PictureRenderer
    from mazepipe.extension.pixel_masks import PixelMask as PixelMask
    from mazepipe.extension.placements import Placement as Placement
    from mazepipe.extension.placements import PlacementOption as PlacementOption
    from mazepipe.extension.plugin import Plugin as Plugin
    from mazepipe.extension.polygons import floor_polygons as floor_polygons
    from mazepipe.extension.polygons import wall_polygons as wall_polygons
    from mazepipe.extension.registry import Registry as Registry
    from mazepipe.extension.silhouettes import Silhouette as Silhouette
    from mazepipe.extension.solvers import ContextSolver as ContextSolver
    from mazepipe.extension.solvers import Solver as Solver
    from mazepipe.extension.stages import DelegatingStage as DelegatingStage
    from mazepipe.extension.stages import FileStage as FileStage
    from mazepipe.extension.stages import Stage as Stage
    from mazepipe.extension.themes import Theme as Theme
    from mazepipe.extension.themes import Themed as Themed
    from mazepipe.formats.photo.photo import Photo as Photo
    from mazepipe.formats.photo.photo import PhotoRoute as PhotoRoute
    from mazepipe.kernels.rng import Rng as Rng
    from mazepipe.kernels.trace import Trace as Trace
    from mazepipe.model.ends import Ends as Ends
    from mazepipe.model.grid import Grid as Grid
    from mazepipe.model.lattice import Capabilities as Capabilities
    from mazepipe.model.maze import Maze as Maze
    from mazepipe.model.mosaic import CellShape as CellShape
    from mazepipe.model.passages import Passages as Passages
    from mazepipe.model.rules import Rules as Rules
    from mazepipe.model.stats import Stats as Stats
    from mazepipe.options import InputPath as InputPath
    from mazepipe.options import Options as Options
    from mazepipe.options import Share as Share
else:  # a type checker would take any misspelt name for one that this provides
    _HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
    __all__ = sorted(_HOME_OF)

    def __getattr__(name: str) -> object:
        if name not in _HOME_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_HOME_OF[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
