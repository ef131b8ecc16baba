"""The name, module and suffixes of every built-in plugin, so that a run imports only those that it uses."""

from typing import NamedTuple

import mazepipe
from mazepipe import (
    Collector,
    Generator,
    GridKind,
    Layer,
    Loader,
    Mask,
    Metric,
    Placement,
    Plugin,
    Renderer,
    Solver,
    Stage,
    Theme,
)


class Row(NamedTuple):
    kind: type[Plugin]
    name: str
    module: str
    suffixes: str = ""


FIRST_RELEASE = (
    Row(GridKind, "hex", "grids.hex"),
    Row(GridKind, "polar", "grids.polar"),
    Row(GridKind, "square", "grids.square"),
    Row(GridKind, "tiles", "grids.tiles"),
    Row(GridKind, "triangle", "grids.triangle"),
    Row(Mask, "circle", "masks.shapes"),
    Row(Mask, "cross", "masks.shapes"),
    Row(Mask, "diamond", "masks.shapes"),
    Row(Mask, "heart", "masks.shapes"),
    Row(Mask, "hexagon", "masks.shapes"),
    Row(Mask, "house", "masks.shapes"),
    Row(Mask, "moon", "masks.shapes"),
    Row(Mask, "ring", "masks.shapes"),
    Row(Mask, "star", "masks.shapes"),
    Row(Mask, "triangle", "masks.shapes"),
    Row(Mask, "image", "masks.image"),
    Row(Mask, "text", "masks.text"),
    Row(Generator, "aldous_broder", "generators.aldous_broder"),
    Row(Generator, "backtracker", "generators.backtracker"),
    Row(Generator, "binary_tree", "generators.binary_tree"),
    Row(Generator, "corridor", "generators.corridor"),
    Row(Generator, "division", "generators.division"),
    Row(Generator, "eller", "generators.eller"),
    Row(Generator, "growing_tree", "generators.growing_tree"),
    Row(Generator, "hunt_and_kill", "generators.hunt_and_kill"),
    Row(Generator, "kruskal", "generators.kruskal"),
    Row(Generator, "prim", "generators.prim"),
    Row(Generator, "room", "generators.room"),
    Row(Generator, "sidewinder", "generators.sidewinder"),
    Row(Generator, "wilson", "generators.wilson"),
    Row(Placement, "center", "placements.center"),
    Row(Placement, "corners", "placements.corners"),
    Row(Placement, "longest", "placements.longest"),
    Row(Placement, "opposite", "placements.opposite"),
    Row(Placement, "random", "placements.random"),
    Row(Solver, "astar", "solvers.astar"),
    Row(Solver, "bfs", "solvers.bfs"),
    Row(Solver, "dead_end_fill", "solvers.dead_end_fill"),
    Row(Solver, "dfs", "solvers.dfs"),
    Row(Solver, "tremaux", "solvers.tremaux"),
    Row(Solver, "wall_follower", "solvers.wall_follower"),
    Row(Metric, "dead_ends", "metrics.statistics"),
    Row(Metric, "decisions", "metrics.statistics"),
    Row(Metric, "difficulty", "metrics.statistics"),
    Row(Metric, "junctions", "metrics.statistics"),
    Row(Metric, "loops", "metrics.statistics"),
    Row(Metric, "solution_steps", "metrics.statistics"),
    Row(Metric, "solution_turns", "metrics.statistics"),
    Row(Stage, "braid", "stages.braid"),
    Row(Stage, "disconnect", "stages.disconnect"),
    Row(Stage, "entrances", "stages.entrances"),
    Row(Stage, "generate", "stages.generate"),
    Row(Stage, "load", "stages.load"),
    Row(Stage, "render", "stages.render"),
    Row(Stage, "require", "stages.require"),
    Row(Stage, "solve", "stages.solve"),
    Row(Loader, "ascii", "loaders.ascii", ".txt .maze"),
    Row(Loader, "csv", "loaders.csv", ".csv .tsv"),
    Row(Loader, "json", "loaders.json", ".json .jsonl"),
    Row(Loader, "micromouse", "loaders.micromouse", ".maz"),
    Row(Loader, "movingai", "loaders.movingai", ".map"),
    Row(Loader, "png", "loaders.png", ".png .gif .bmp .jpg .jpeg .webp .tif .tiff .pbm .pgm .ppm"),
    Row(Renderer, "ascii", "renderers.ascii", ".txt"),
    Row(Renderer, "csv", "renderers.csv", ".csv"),
    Row(Renderer, "gif", "renderers.gif", ".gif"),
    Row(Renderer, "html", "renderers.html", ".html .htm"),
    Row(Renderer, "json", "renderers.json", ".json"),
    Row(Renderer, "movingai", "renderers.movingai", ".map"),
    Row(Renderer, "pdf", "renderers.pdf", ".pdf"),
    Row(Renderer, "png", "renderers.png", ".png"),
    Row(Renderer, "svg", "renderers.svg", ".svg"),
    Row(Renderer, "tiled", "renderers.tiled", ".tmj"),
    Row(Collector, "book", "collectors.book"),
    Row(Collector, "html", "collectors.html"),
    Row(Collector, "jsonl", "collectors.jsonl"),
    Row(Collector, "npz", "collectors.npz"),
    Row(Collector, "stats", "collectors.stats"),
)
"""No plugin can have had these names or suffixes, so they are ours for good. Never add to this list."""

LATER = (
    Row(Generator, "designed", "generators.designed"),
    Row(Generator, "hidden_picture", "generators.hidden_picture"),
    Row(Placement, "apart", "placements.apart"),
    Row(Placement, "inside", "placements.inside"),
    Row(Solver, "dijkstra", "solvers.dijkstra"),
    Row(Metric, "wrong_turns", "metrics.statistics"),
    Row(Layer, "cost", "layers.cost"),
    Row(Layer, "door", "layers.keys_and_doors"),
    Row(Layer, "key", "layers.keys_and_doors"),
    Row(Layer, "label", "layers.label"),
    Row(Layer, "one_way", "layers.one_way"),
    Row(Stage, "keys", "stages.keys"),
    Row(Stage, "labels", "stages.labels"),
    Row(Stage, "one_way", "stages.one_way"),
    Row(Stage, "terrain", "stages.terrain"),
    Row(Loader, "array", "loaders.array", ".npy"),
    Row(Loader, "hex_digits", "loaders.hex_digits"),
    Row(Loader, "jsonl", "loaders.jsonl", ".jsonl .ndjson"),
    Row(Loader, "mms", "loaders.mms", ".num"),
    Row(Loader, "npz", "loaders.npz", ".npz"),
    Row(Loader, "pacman", "loaders.pacman", ".lay"),
    Row(Loader, "parquet", "loaders.parquet", ".parquet"),
    Row(Loader, "pyamaze", "loaders.pyamaze"),
    Row(Theme, "blueprint", "themes.blueprint"),
    Row(Theme, "hedge", "themes.hedge"),
    Row(Theme, "kids", "themes.kids"),
    Row(Theme, "large_print", "themes.large_print"),
    Row(Theme, "plain", "themes.plain"),
    Row(Collector, "parquet", "collectors.parquet"),
)
"""Someone's plugin may already have any of these names or suffixes, so each gives way to it."""


@mazepipe.hookimpl
def mazepipe_register(registry: mazepipe.Registry) -> None:
    for rows, gives_way in ((FIRST_RELEASE, False), (LATER, True)):
        for kind, name, module, suffixes in rows:
            registry.add_lazily(kind, name, f"{__package__}.{module}", suffixes=suffixes.split(), gives_way=gives_way)
