"""A document's JSON, parsed so that its long lists of cells take four bytes for each."""

from __future__ import annotations

import json
import re
from array import array
from collections.abc import Iterator
from typing import Any, NamedTuple

from mazepipe.errors import InputError
from mazepipe.kernels.decoding import CellReader
from mazepipe.kernels.table import integers
from mazepipe.text import decode

LONG_LISTS = re.compile(rb'"(blocked|solution|passages)"\s*:\s*(?=\[)')
STRING_OR_BRACE = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[{}]')


class LongList(NamedTuple):
    key: str
    cells: array[int]
    start: int
    end: int


def parse(data: bytes) -> tuple[Any, dict[str, array[int]]]:
    """The JSON value with its long lists left empty, and the cells of each of those lists by its key."""
    if json.detect_encoding(data) != "utf-8":
        data = decode(data).encode()
    lists = list(_long_lists(data))
    starts, ends = [0, *(each.end for each in lists)], [*(each.start for each in lists), len(data)]
    rest = b"[]".join(data[start:end] for start, end in zip(starts, ends, strict=True))
    try:
        return json.loads(rest.decode(errors="replace")), {each.key: each.cells for each in lists}
    except json.JSONDecodeError as error:
        at = len(error.doc[: error.pos].encode())
        for each in lists:
            if each.start < at:
                at += each.end - each.start - len(b"[]")
        fault = "more than one JSON value" if error.msg == "Extra data" else f"not JSON, or cut off ({error.msg})"
        raise _fault_at(data, at, fault) from None
    except (RecursionError, ValueError) as error:
        raise InputError(f"not a maze document: {error}") from None


def _long_lists(data: bytes) -> Iterator[LongList]:
    """Those of the outermost object. One that lies deeper, such as a stage's option, is ordinary JSON."""
    at = depth = 0
    while token := STRING_OR_BRACE.search(data, at):
        at = token.end()
        depth += (token[0] == b"{") - (token[0] == b"}")
        if depth == 1 and (key := LONG_LISTS.match(data, token.start())):
            found = _read_list(data, key[1].decode(), key.end())
            at = found.end
            yield found


def _read_list(data: bytes, key: str, start: int) -> LongList:
    next_key = data.find(b'"', start)
    cells = integers(data.count(b",", start, next_key if next_key >= 0 else len(data)) + 1, 0)
    reader, paired = CellReader(data, start, cells), key == "passages"
    if reader.read(paired):
        return LongList(key, cells[: reader.count], start, reader.at)
    if reader.at == len(data):
        raise _fault_at(data, reader.at, f"the document is cut off in its {key}")
    item = f"{reader.count // 2}.{reader.count % 2}" if paired else reader.count
    shape = "pairs of cells, as in [[0, 1], [1, 2]]" if paired else "cells, as in [0, 1, 2]"
    raise _fault_at(data, reader.at, f"{key}.{item}: this should be a list of {shape}")


def _fault_at(data: bytes, at: int, fault: str) -> InputError:
    line, line_start = data.count(b"\n", 0, at) + 1, data.rfind(b"\n", 0, at) + 1
    column = len(data[line_start:at].decode(errors="replace")) + 1
    return InputError(fault, line=line, column=column)
