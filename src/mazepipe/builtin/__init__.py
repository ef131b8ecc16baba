"""The built-in plugins, a folder a kind. They register through the same hook as anyone else's, in `catalog`.

`mazepipe list` imports them all, so each imports what is heavy (NumPy, Pillow, HarfBuzz) only where it is used.
"""
