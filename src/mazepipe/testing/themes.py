"""The contract of themes."""

import pickle

from mazepipe.drawing.look import PictureOptions
from mazepipe.extension.registry import Registry
from mazepipe.extension.themes import Theme, Themed
from mazepipe.testing.contract import Breach, Trial
from mazepipe.testing.outputs import outcome_of
from mazepipe.testing.samples import SOLVED, made, maze_samples

__tracebackhide__ = True

RECIPES = ("generate",), SOLVED
SMALL_GRID = {"kind": "square", "width": 5, "height": 5, "weave": 1}
LEAST_CONTRAST = 3
"""What the Web Content Accessibility Guidelines ask of a graphic against its ground."""
LEAST_INK_CONTRAST = 1.5


def check_theme(theme: Theme | type[Theme], *, registry: Registry | None = None) -> None:
    """Assert that a theme draws every grid, the same way twice, and that its walls and its answer can be seen."""
    if isinstance(theme, type) and issubclass(theme, Theme):
        _check_look(theme)
    trial = Trial(theme, Theme, registry)
    with trial.showing("in its colors"):
        _check_colors(trial.plugin)
    passed, woven = 0, made(trial.registry, 0, SMALL_GRID, *SOLVED)
    for sample in [*maze_samples(trial.registry, RECIPES, ((3, 4),)), woven]:
        formats = ("svg", "png", "pdf", "html") if sample is woven else ("svg",)
        options = {"theme": trial.plugin, "solution": sample.maze.solution is not None}
        stages = [{"render": {"path": f"maze.{suffix}", **options}} for suffix in formats]
        with trial.on(sample):
            if pipeline := trial.pipeline(sample.config(*stages)):
                outcome_of(pipeline)
                passed += 1
    with trial.on(woven):
        pickle.dumps(Themed(theme=trial.plugin).figure(woven.maze))  # as a book does
    trial.require_some(passed)


def _check_look(theme: type[Theme]) -> None:
    own = theme.model_fields.keys() - PictureOptions.model_fields.keys()
    try:
        PictureOptions.model_validate({key: value for key, value in theme.look.items() if key not in own})
    except ValueError as error:
        raise AssertionError(f"{theme.__name__}.look holds what no config could: {error}") from None


def _check_colors(theme: Theme) -> None:
    if (ratio := contrast(theme.wall_color, theme.floor)) < LEAST_CONTRAST:
        raise Breach(f"its walls have a contrast of {ratio:.1f} with its floor, and need {LEAST_CONTRAST}")
    for name, color in (("floor", theme.floor), ("walls", theme.wall_color)):
        if (ratio := contrast(theme.solution_color, color)) < LEAST_INK_CONTRAST:
            raise Breach(
                f"in black ink its solution would look like its {name}: "
                f"their contrast is {ratio:.1f}, and should be {LEAST_INK_CONTRAST} or more"
            )


def contrast(color: str, other: str) -> float:
    """From 1 for two colors that print as the same gray, to 21 for black and white."""
    darker, lighter = sorted(map(_luminance, (color, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(color: str) -> float:
    red, green, blue = (float((level / 255) ** 2.2) for level in bytes.fromhex(color[1:]))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
