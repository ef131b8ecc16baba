"""The color options of outputs that take no other part of a style."""

from mazepipe.drawing.style import Style
from mazepipe.drawing.units import Color
from mazepipe.options import Options

_DEFAULTS = {name: field.default for name, field in Style.model_fields.items()}


class Colors(Options):
    background: Color = _DEFAULTS["background"]
    wall_color: Color = _DEFAULTS["wall_color"]
    solution_color: Color = _DEFAULTS["solution_color"]
    start_color: Color = _DEFAULTS["start_color"]
    goal_color: Color = _DEFAULTS["goal_color"]

    def as_style(self, **others: object) -> Style:
        return Style.model_validate({name: getattr(self, name) for name in Colors.model_fields} | others)
