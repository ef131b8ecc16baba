"""The studio: a local page on which to make mazes and books, and the server behind it."""
