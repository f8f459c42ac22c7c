"""CSV and TSV. A valid file is read exactly; in any other, a quote that breaks the rules is just a character."""

import importlib.util
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from qa_front.files.tables import HEADER_SEARCH, Record, filled, find_header, follows_blank

DELIMITERS = "\t,;|"
Lines = Callable[[], Iterator[str]]


def _own_csv_module() -> Any:
    """A second copy of the csv parser. Its limit on a cell's length belongs to the module, and the first is shared."""
    spec = importlib.util.find_spec("_csv")
    assert spec and spec.loader  # noqa: PT018
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(2**31 - 1)
    return module


_csv = _own_csv_module()


class Opening(NamedTuple):
    """The first records of a file, as one delimiter splits them."""

    delimiter: str
    records: list[Record]
    header: int | None  # its position among them

    @property
    def header_cells(self) -> list[str]:
        return [] if self.header is None else self.records[self.header].cells


def openings(lines: Lines, column: str | None, usual: str) -> list[Opening]:
    """One for each delimiter. First comes the one that finds a header of several columns soonest; then the usual."""
    found = []
    for delimiter in dict.fromkeys(usual + DELIMITERS):
        first = list(islice(records(lines(), delimiter), HEADER_SEARCH))
        found.append(Opening(delimiter, first, find_header(first, column)))
    if _is_one_column(found[0]):
        return found
    return sorted(found, key=lambda o: (o.header is None, len(o.header_cells) == 1, o.header, -len(o.header_cells)))


def _is_one_column(usual: Opening) -> bool:
    """Its rows may hold other delimiters unquoted, so only a blank row below can show its header to be a title."""
    return usual.header == 0 and len(usual.header_cells) == 1 and not follows_blank(usual.records, 1)


def all_records(opening: Opening, ahead: Lines, lines: Iterable[str]) -> Iterator[Record]:
    """`ahead` gives as much of `lines` as can be seen without waiting."""
    delimiter, header = opening.delimiter, opening.header_cells
    spaced = len(header) > 1 and all(cell.startswith(" ") for cell in header[1:])  # typed, as in: 1, "Who, me?"
    # Much TSV is written with no quoting at all, and there two stray quotes must not swallow the rows between them.
    unquoted = delimiter == "\t" and len(header) > 1 and not _is_valid(ahead(), delimiter)
    return records(lines, delimiter, spaced=spaced, unquoted=unquoted, one_column=len(header) <= 1)


def records(
    lines: Iterable[str], delimiter: str, *, spaced: bool = False, unquoted: bool = False, one_column: bool = False
) -> Iterator[Record]:
    """The records that hold anything. With `one_column`, a delimiter outside quotes is part of the text."""
    source, number = iter(lines), 1
    taken: list[str] = []

    def take(line: str) -> str:
        taken.append(line)
        return line

    def parse(lines: Iterable[str]) -> list[str] | None:
        try:
            return next(_csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=spaced), [])
        except _csv.Error:
            return None

    for line in source:
        while line:
            taken.clear()
            cells = parse(map(take, chain([line], source)))
            if cells is not None and not (unquoted and len(taken) > 1 and any("\t" in cell for cell in cells)):
                pieces, line = [("".join(taken), cells, len(taken))], ""
            else:
                # The line where the quoting broke may open a good record. None of those before it can.
                line = taken.pop() if len(taken) > 1 else ""
                pieces = [(text, parse([text]) or text.rstrip("\r\n").split(delimiter), 1) for text in taken]
            for text, cells, length in pieces:
                if filled(cells):
                    yield Record(number, [text.rstrip("\r\n")] if one_column and filled(cells[1:]) else cells)
                number += length


def _is_valid(lines: Iterable[str], delimiter: str) -> bool:
    try:
        for _ in _csv.reader(lines, delimiter=delimiter, strict=True):
            pass
    except _csv.Error:
        return False
    return True
