"""Puzzle books: which page holds what, how each page is laid out, and the rules of printers."""
