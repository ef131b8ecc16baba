"""The command line: one module a command, each a thin shell over the Python API."""

from mazepipe.cli.app import main

__all__ = ["main"]
