"""Our own mazes as a phone would photograph them, and whether a route through such a photo is the true one."""

import io
import math
import random
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from PIL import Image, ImageFilter
from scipy import ndimage

import mazepipe

GRIDS = {
    "square": lambda size: {"width": size, "height": size * 3 // 4},
    "hex": lambda size: {"kind": "hex", "width": size, "height": size},
    "triangle": lambda size: {"kind": "triangle", "width": size * 3 // 2, "height": size * 3 // 4},
    "polar": lambda size: {"kind": "polar", "rings": size // 2},
    "organic": lambda size: {"kind": "organic", "cells": size * size // 2},
    "masked": lambda size: {"width": size + 4, "height": size + 4, "mask": "heart"},
}
CELL = 28
MOST_SLANT = 25
REGISTRY = mazepipe.load_plugins(installed=False)


def picture_of(maze, **options):
    content = mazepipe.render(maze, "png", registry=REGISTRY, **{"cell_size": CELL, "margin": 2 * CELL, **options})
    return Image.open(io.BytesIO(content)).convert("RGB")


@dataclass
class Shot:
    maze: mazepipe.Maze
    jpeg: bytes
    to_page: np.ndarray
    """The homography from a pixel of the photo to one of the flat page."""
    look: dict

    def is_true(self, points):
        """Whether a route meets no wall, and keeps beside the maze's own solution from one end to the other."""
        steps = [np.linspace(a, b, 2 + int(math.dist(a, b))) for a, b in pairwise(points)]
        x, y, w = self.to_page @ np.column_stack([path := np.concatenate(steps) + 0.5, np.ones(len(path))]).T
        rows, columns = (y / w).astype(int), (x / w).astype(int)
        page = np.asarray(picture_of(self.maze, **self.look | {"marks": False}, solution=True)).astype(int)
        is_solution, is_route = page[:, :, 0] - page[:, :, 1] > 100, np.zeros(page.shape[:2], bool)
        is_route[rows, columns] = True
        cell = self.look["cell_size"]
        return bool(
            (page.max(axis=2)[is_route] > 128).all()
            and ndimage.distance_transform_edt(~is_solution)[is_route].max() < cell
            and ndimage.distance_transform_edt(~is_route)[is_solution].max() < 1.5 * cell
        )


def shot(grid, seed, sizes=(8, 24), cell=CELL, size=None):
    """A photo in which the page is slanted, lies on a table and partly in shadow, and is blurred and noisy."""
    rng = random.Random(f"{grid}/{seed}")
    stages = [{"generate": rng.choice(["backtracker", "kruskal", "wilson"])}, "entrances", "solve"]
    config = {"seed": seed, "grid": GRIDS[grid](rng.randint(*sizes)), "pipeline": stages}
    maze = next(mazepipe.Pipeline(config, registry=REGISTRY).mazes())
    wall = max(round(cell * rng.uniform(0.06, 0.2)), 2)
    look = {"cell_size": cell, "margin": 2 * cell, "wall_width": wall, "marks": rng.random() < 0.5}
    page = picture_of(maze, **look)
    size = size or (round(1.35 * max(page.size)),) * 2
    to_page = np.linalg.inv(_camera(rng, page.size, size))
    coefficients = (to_page / to_page[2, 2]).ravel()[:8]
    table = tuple(rng.randint(50, 150) for _ in range(3))
    photo = page.transform(size, Image.Transform.PERSPECTIVE, coefficients, Image.Resampling.BILINEAR, fillcolor=table)
    photo = photo.filter(ImageFilter.GaussianBlur(rng.uniform(0.015, 0.055) * cell))
    paper = np.array([235, rng.uniform(215, 235), rng.uniform(185, 235)], np.float32)
    pixels = (0.12 + np.asarray(photo, np.float32) * (0.88 / 255)) * paper * _light(rng, size)[:, :, None]
    pixels += rng.uniform(1, 8) * np.random.default_rng(seed).standard_normal(pixels.shape, np.float32)
    file = io.BytesIO()
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=rng.randint(40, 90))
    return Shot(maze, file.getvalue(), to_page, look)


def _camera(rng, page, size):
    """From the page to the photo: the page is turned, tilted about any axis, and seen from 1.5 times its length."""

    def turn(angle):
        return np.array([[math.cos(angle), -math.sin(angle), 0], [math.sin(angle), math.cos(angle), 0], [0, 0, 1]])

    def shift(x, y):
        return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])

    slant, axis = math.radians(rng.uniform(0, MOST_SLANT)), rng.uniform(0, math.tau)
    tilt = np.array([[1, 0, 0], [0, math.cos(slant), 0], [0, math.sin(slant) / (1.5 * max(page)), 1]])
    turned = turn(math.radians(rng.uniform(-12, 12)) - axis) @ tilt @ turn(axis)
    return shift(size[0] / 2, size[1] / 2) @ turned @ shift(-page[0] / 2, -page[1] / 2)


def _light(rng, size):
    """It fades from one side to the other, and the edge of a shadow, soft or hard, runs across."""
    ys, xs = (np.linspace(-0.5, 0.5, length, dtype=np.float32) for length in size[::-1])

    def along(angle):
        return math.cos(angle) * xs + math.sin(angle) * ys[:, None]

    edge = np.tanh((along(rng.uniform(0, math.tau)) - rng.uniform(-0.2, 0.2)) / rng.uniform(0.003, 0.08))
    return (0.85 + 0.25 * along(rng.uniform(0, math.tau))) * (1 - rng.uniform(0.1, 0.5) * (edge + 1) / 2)


def verdict(shot):
    """`right`, `right, with a doubt`, `refused`, `wrong, with a doubt` or `wrong`."""
    try:
        route = mazepipe.read_photo(shot.jpeg).solve()
    except (mazepipe.InputError, mazepipe.UnmetError):
        return "refused"
    return ("right" if shot.is_true(route.points) else "wrong") + ", with a doubt" * bool(route.doubts)
