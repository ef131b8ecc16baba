"""Pictures that stand in a maze: the built-in ones, and users' SVG and PNG files."""
