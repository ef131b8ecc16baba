"""The hot loops: plain Python over flat buffers, compiled with the C types in the .pxd beside each module.

A set of sides is an integer with one bit a side, and `open_sides` holds one such byte a cell.
"""

from mazepipe.kernels import rng

COMPILED = not str(rng.__file__).endswith(".py")
