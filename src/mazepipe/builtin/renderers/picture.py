"""The base of the renderers that draw a scene."""

from mazepipe.drawing.layout import lay_out
from mazepipe.drawing.style import Style
from mazepipe.extension.context import Plan
from mazepipe.extension.kinds import Renderer


class PictureRenderer(Style, Renderer):
    def check(self, plan: Plan) -> None:
        if self.solution:
            plan.require_solution()
        lay_out(plan.grid, self)
