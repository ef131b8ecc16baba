from typing import ClassVar

from mazepipe import PageDesign, Theme


class LargePrint(Theme):
    """Heavy black walls and large marks, for weak eyes. No text is gray or under 16 points."""

    name = "large_print"
    look: ClassVar = {
        "wall_width": "18%",
        "solution_width": "45%",
        "usual_cell_size": 56,
        "solution_color": "#ff7a00",
        "start_color": "#000000",
        "goal_color": "#000000",
        "text_color": "#000000",
        "min_text": "16pt",
    }
    design = PageDesign(
        layout="bold", heading_font="heavy", gray_text=False, cover_color="#ffd400", cover_accent_color="#d0021b"
    )
