"""Every benchmark, as Markdown tables: `run.py PYTHON`, where that Python has labmaze and mazelib."""

import compileall
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import animation
import book
import designs
import loading
import photos
import scaling
import speed
from measuring import print_table

import mazepipe

if __name__ == "__main__":
    compileall.compile_dir(Path(mazepipe.__file__).parent, quiet=1)  # as pip does for an installed package
    with TemporaryDirectory() as scratch:
        peers, folder = sys.argv[1], Path(scratch)
        # Whole processes come first: a child's peak memory starts at this process's size.
        whole = [*speed.whole_processes(peers, folder), *book.rows(), *animation.rows(), *loading.rows()]
        whole += photos.rows()
        for rows in (whole, designs.rows(), speed.algorithms(peers), scaling.rows(folder)):
            print_table(list(rows))
            print()
