from pydantic import Field

from mazepipe import Context, Maze, Plan, Renderer, Themed


class Html(Themed, Renderer):
    """A page on which to play the maze by keyboard, mouse or touch. It needs no network."""

    name = "html"
    suffixes = (".html", ".htm")
    title: str = Field("Maze", description="The page's heading.")
    solution: bool = Field(False, description="Open with the shortest route shown.")

    def check(self, plan: Plan) -> None:
        from mazepipe.play.page import check_playable

        check_playable(plan, self)

    def render(self, maze: Maze, context: Context) -> str:
        from mazepipe.play.page import maze_element, page

        return "".join(page(self.title, self, [maze_element(maze, self, solution=self.solution)]))
