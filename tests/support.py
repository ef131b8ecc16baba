"""What many tests need. The graph helpers use networkx and the JSON document, and none of our kernels."""

import json
import sys
from functools import cache
from pathlib import Path

import networkx as nx

import mazepipe

ROOT = Path(__file__).parents[1]
CONFIGS = ROOT / "configs"
MAZEPIPE = [sys.executable, "-m", "mazepipe"]
REGISTRY = mazepipe.load_plugins(installed=False)
GRIDS = [
    {"width": 11, "height": 9},
    {"kind": "hex", "width": 8, "height": 7},
    {"kind": "triangle", "width": 13, "height": 7},
    {"kind": "polar", "rings": 5},
    {"width": 15, "height": 15, "mask": "ring"},
    {"width": 13, "height": 13, "weave": 1},
]


def mazes(grid, *stages, seed=1, **settings):
    config = {"seed": seed, "grid": grid, "pipeline": list(stages), **settings}
    return list(mazepipe.Pipeline(config, registry=REGISTRY).mazes())


def one_maze(grid, *stages, seed=1):
    return mazes(grid, *(stages or ("generate", "entrances", "solve")), seed=seed)[0]


def render(maze, format, **options):
    return mazepipe.render(maze, format, registry=REGISTRY, **options)


def document(maze):
    return json.loads(render(maze, "json"))


def graph_of(document):
    graph = nx.Graph()
    graph.add_nodes_from(set(range(document["cells"])) - set(document["blocked"]))
    graph.add_edges_from(document["passages"])
    return graph


def fits(instance, schema):
    """Raises if it does not. `jsonschema.validate` would check the same schema again at each call, which is slow."""
    _validator(schema).validate(instance)


@cache
def _validator(schema):
    import jsonschema

    kind = jsonschema.validators.validator_for(parsed := json.loads(schema))
    kind.check_schema(parsed)
    return kind(parsed)
