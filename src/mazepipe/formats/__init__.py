"""Reading other people's maze files. Each format becomes a `WallMap`, and that becomes a maze."""
