"""Finds the header of a table, and splits delimited text into cells."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from qa_front.errors import InputError

QUESTION_COLUMNS = ("question", "text", "query")
DELIMITERS = "\t,;|"
HEADER_SEARCH = 30  # rows in which to look for the header, below titles and blank rows
_LONGEST_CELL = 200  # lines; a quote that is still open after these is just a character

csv.field_size_limit(2**31 - 1)  # an over-long question must fail as one row, not as the file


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
    wide = [i for i in found if sum(map(bool, rows[i])) > 1 and i - found[0] < 5 and "?" not in "".join(rows[i])]
    return next(iter(wide or found), None)


def no_header(source: str, wanted: str | None, rows: Iterable[Sequence[str]]) -> InputError:
    widest = max(rows, key=lambda cells: sum(map(bool, cells)), default=[])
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
