"""Compiles each kernel that has a .pxd beside it. Without a C compiler the same source runs interpreted."""

import os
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
FLAGS = [] if os.name == "nt" else ["-O2", "-funroll-loops", "-g0"]

kernels = cythonize(
    [
        Extension(f"mazepipe.kernels.{pxd.stem}", [pxd.with_suffix(".py").as_posix()], extra_compile_args=FLAGS)
        for pxd in sorted(Path("src/mazepipe/kernels").glob("*.pxd"))
    ],
    compiler_directives=DIRECTIVES,
    include_path=["src"],
    build_dir="build/cython",
)
for kernel in kernels:
    kernel.optional = True  # cythonize() drops this flag


class BuildWithExamples(build_py):
    """Ships configs/ inside the package, for `mazepipe init`."""

    def run(self) -> None:
        super().run()
        if not self.editable_mode:
            self.copy_tree("configs", str(Path(self.build_lib, "mazepipe", "examples")))


setup(
    ext_modules=kernels,
    cmdclass={"build_py": BuildWithExamples},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
