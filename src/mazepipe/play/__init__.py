"""The games: one for the terminal, and one for the browser."""
