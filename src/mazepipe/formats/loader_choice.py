"""Choosing a loader for a file."""

from pathlib import Path

from mazepipe.errors import InputError, blame, in_file
from mazepipe.extension.loaders import CollectionLoader, Loader
from mazepipe.extension.registry import ADDED, RELEASED_FIRST, Registry
from mazepipe.text import read_file, reading


def loader_for(path: Path, registry: Registry) -> type[Loader]:
    """The loader that a file's content and suffix speak for the most."""
    with in_file(path), reading(path):
        if path.is_fifo():
            raise _needs_a_format("it is a pipe, which can be read only once")
    with in_file(path):
        return _for_a_collection(path, registry) or loader_for_content(read_file(path), path, registry)


def _for_a_collection(path: Path, registry: Registry) -> type[Loader] | None:
    """Such a file may be too large to look at whole. Ours take no suffix that a plugin has."""
    fitting = [each for each in registry.all(Loader).values() if _has_its_suffix(path, each)]
    fitting = [each for each in fitting if registry.precedence(each) == ADDED] or fitting
    return next((each for each in fitting if issubclass(each, CollectionLoader)), None)


def _has_its_suffix(path: Path, loader: type[Loader]) -> bool:
    return path.name.lower().endswith(tuple(map(str.lower, loader.suffixes)))


def loader_for_content(data: bytes, path: Path, registry: Registry) -> type[Loader]:
    if not data:
        raise InputError("the file is empty")
    loaders = list(registry.all(Loader).values())
    ours, theirs = ({each for each in loaders if registry.precedence(each) == rank} for rank in (RELEASED_FIRST, ADDED))
    later = {*loaders} - ours - theirs
    by_suffix = {loader for loader in loaders if _has_its_suffix(path, loader)}
    by_content = {loader for loader in loaders if _recognizes(loader, data)}
    # Installing a plugin must not change what a config means, so a built-in format keeps the files that are
    # plainly its own. Any other file goes to a plugin first, since the text formats accept so much. A built-in
    # that was added later gets no file that a plugin would have got.
    for fitting in (
        ours & by_suffix & by_content,
        theirs & by_suffix & by_content,
        theirs & by_content,
        set() if ours & by_suffix else theirs & by_suffix,
        later & by_suffix & by_content,
        ours & by_content,
        later & by_content,
        ours & by_suffix,
        later & by_suffix,
    ):
        if len(fitting) == 1:
            return fitting.pop()
        if fitting:
            names = " or ".join(sorted(loader.name for loader in fitting))
            raise _needs_a_format(f"it could be {names}")
    formats = ", ".join(f"{loader.name} ({' '.join(loader.suffixes[:2])})".removesuffix(" ()") for loader in loaders)
    raise InputError(f"it is in no known format. These can be loaded: {formats}")


def _needs_a_format(reason: str) -> InputError:
    return InputError(reason, suggestion="give its format", fix={"format": None})


def _recognizes(loader: type[Loader], data: bytes) -> bool:
    with blame(loader.label()):
        return loader.recognizes(data)
