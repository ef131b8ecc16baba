"""Compiles the kernels. Without a C compiler the same source runs interpreted."""

import os
import re
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_py import build_py

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "initializedcheck": False,
    "wraparound": False,
    "auto_pickle": False,
}
FLAGS = [] if os.name == "nt" else ["-O3", "-g0"]
KERNELS = Path("src/mazepipe/kernels")
JOINED = Path("build/joined")


def join_kernels(suffix: str, first_line: str = "") -> Path:
    """Make one file of all kernels, so that the C compiler can inline the calls between them."""
    text = "\n".join(file.read_text("utf-8") for file in sorted(KERNELS.glob(f"[a-z]*{suffix}")))
    text = first_line + re.sub(r"(?m)^from (mazepipe\.kernels[.\w]*|__future__) import .*$", "", text)
    text = text.replace("@in_bounds", "@cython.boundscheck(False)")
    target = JOINED / "mazepipe" / "kernels" / f"_compiled{suffix}"
    if not target.exists() or target.read_text("utf-8") != text:  # Cython goes by the file's date
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(text, "utf-8")
    return target


join_kernels(".pxd")
source = join_kernels(".py", "from __future__ import annotations\nimport cython\n")
(kernels,) = cythonize(
    Extension("mazepipe.kernels._compiled", [source.as_posix()], extra_compile_args=FLAGS),
    compiler_directives=DIRECTIVES,
    include_path=[str(JOINED)],
)
kernels.optional = True  # cythonize() drops this flag


class BuildWithExamples(build_py):
    """Ships configs/ inside the package, for `mazepipe init`."""

    def run(self) -> None:
        super().run()
        if not self.editable_mode:
            self.copy_tree("configs", str(Path(self.build_lib, "mazepipe", "examples")))


setup(ext_modules=[kernels], cmdclass={"build_py": BuildWithExamples})
