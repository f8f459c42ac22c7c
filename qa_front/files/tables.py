"""Finds the header of a table, and makes rows of its cells."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from qa_front.errors import InputError

QUESTION_COLUMNS = ("question", "text", "query")
DELIMITERS = "\t,;|"
HEADER_SEARCH = 30  # rows in which to look for the header, below titles and blank rows
_LONGEST_CELL = 200  # lines; a quote that is still open after these is just a character

csv.field_size_limit(2**31 - 1)  # an over-long question must fail as one row, not as the file


class Row(NamedTuple):
    line: int
    question: Any
    others: dict[str, Any]
    error: str | None = None


class Table(NamedTuple):
    name: str
    columns: Sequence[str]  # other than the question's
    rows: Iterator[Row]
    streaming: bool = False  # whether the next row may keep us waiting


class Header(NamedTuple):
    line: int  # from 0
    cells: list[str]
    delimiter: str


def column_key(name: object) -> str:
    return " ".join(str(name).replace("\ufeff", "").split()).casefold()


def find_column(names: Sequence[str], wanted: str | None, source: str) -> int | None:
    """The position of the question column."""
    keys = list(map(column_key, names))
    accepted = [column_key(wanted)] if wanted else ["question"] if "question" in keys else QUESTION_COLUMNS
    found = [i for i, key in enumerate(keys) if key in accepted]
    if len(found) > 1:
        both = " and ".join(repr(names[i]) for i in found)
        raise InputError(
            f"{source}: the columns {both} could each hold the questions; choose with --column, or rename one"
        )
    return found[0] if found else None


def find_header(rows: Sequence[Sequence[str]], wanted: str | None) -> int | None:
    """The position of the header row. A lone "Question" above a wider header is a title."""
    accepted = {column_key(wanted)} if wanted else set(QUESTION_COLUMNS)
    found = [i for i, cells in enumerate(rows) if not accepted.isdisjoint(map(column_key, cells))]
    wide = [i for i in found if _filled(rows[i]) > 1 and i - found[0] < 5 and "?" not in "".join(rows[i])]
    at = next(iter(wide or found), None)
    # Below rows like itself, it is a row of data in which some cell says "text" or "question".
    for above in takewhile(_filled, reversed(rows[: at or 0])):
        if _filled(above) >= max(_filled(rows[at or 0]), 2) or "".join(above).rstrip().endswith("?"):
            return None
    return at


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def find_delimited_header(lines: Sequence[str], wanted: str | None, usual: str) -> Header | None:
    """Of the delimiters that bring a header to light, the one that splits it most; of equals, the usual one."""
    found = []
    for delimiter in dict.fromkeys(usual + DELIMITERS):
        rows = [split_line(line, delimiter) for line in lines[:HEADER_SEARCH]]
        if (at := find_header(rows, wanted)) is not None:
            found.append(Header(at, rows[at], delimiter))
    return max(found, key=lambda header: len(header.cells), default=None)


def no_header(source: str, wanted: str | None, rows: Iterable[Sequence[str]]) -> InputError:
    widest = max(rows, key=_filled, default=[])
    seen = ", ".join(repr(cell[:30]) for cell in widest[:8])
    name = repr(wanted) if wanted else "question, text or query"
    return InputError(
        f"{source} has no column called {name} (it starts with {seen}); add a header, or name one with --column"
    )


def split_line(line: str, delimiter: str) -> list[str]:
    return next(records([line], delimiter, 0))[1]


def records(lines: Iterable[str], delimiter: str, width: int) -> Iterator[tuple[int, list[str]]]:
    """Each record, with the number of lines before it. Quotes that are not valid CSV quoting are plain text."""
    source = iter(lines)
    returned: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (
            len(taken) < _LONGEST_CELL and (line := returned.popleft() if returned else next(source, None)) is not None
        ):
            taken.append(line)
            yield line

    offset = 0
    while True:
        try:
            cells = next(csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=True), None)
            # Two stray quotes must not swallow the whole rows between them.
            if (
                len(taken) > 1
                and width > 1
                and all(line.count(delimiter) >= width - 1 for line in (taken[0], taken[-1]))
            ):
                raise csv.Error
        except csv.Error:
            returned.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells = taken[0].rstrip("\r\n").split(delimiter)
        if cells is None:
            return
        yield offset, cells
        offset += len(taken)
        taken.clear()


def table_of(
    name: str, header: Sequence[str], records: Iterable[tuple[int, list[str]]], column: str | None, delimiter: str
) -> Table:
    at = find_column(header, column, name)
    assert at is not None
    names: list[str] = []
    for position, cell in enumerate(header, start=1):
        name_in_file = cell.strip() or f"column_{position}"
        names.append(f"{name_in_file}_{position}" if name_in_file in names else name_in_file)
    width = max(position for position, cell in enumerate(header, start=1) if cell.strip())

    def row(line: int, cells: list[str]) -> Row:
        while len(cells) > width and not cells[-1].strip():
            cells.pop()
        if len(header) == 1:  # a comma in the only column is part of the question
            return Row(line, (", " if delimiter == "," else " ").join(cells).strip(), {})
        others = dict(zip(names, cells + [""] * (len(names) - len(cells)), strict=False))
        question = others.pop(names[at]).strip()
        for unnamed in names[max(width, len(cells)) :]:
            del others[unnamed]
        if len(cells) > len(names):
            error = (
                f"{len(cells)} cells under a header of {len(names)}; put quotes around a cell that holds {delimiter!r}"
            )
            return Row(line, delimiter.join(cells), dict.fromkeys(others, ""), error)
        return Row(line, question, others)

    rows = (row(line, cells) for line, cells in records if any(map(str.strip, cells)))
    return Table(name, names[:at] + names[at + 1 :], rows)
