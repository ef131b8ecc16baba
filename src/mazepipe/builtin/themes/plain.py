from mazepipe import Theme


class Plain(Theme):
    """Thin black lines on white, a dot and a star."""

    name = "plain"
