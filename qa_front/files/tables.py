"""Finds the header of a table, and makes rows of its cells."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import islice
from typing import Any, NamedTuple

from qa_front.errors import InputError
from qa_front.files.notices import left_out

QUESTION_COLUMNS = ("question", "text", "query")
HEADER_SEARCH = 30  # rows in which to look for the header, below titles
_PREAMBLE = ("# ", "sep=")  # how an export's comments start, and the line that tells Excel the delimiter


class Record(NamedTuple):
    """The cells of a row that is not blank."""

    line: int
    cells: list[str]


class Row(NamedTuple):
    line: int
    question: Any
    others: dict[str, Any]
    error: str | None = None
    history: Any = ()
    today: date | None = None


class Table(NamedTuple):
    name: str
    columns: Sequence[str]  # other than the question's
    rows: Iterator[Row]
    streaming: bool = False  # whether the next row may keep us waiting
    keyed: bool = False  # whether each row names its own cells


def column_key(name: object) -> str:
    return " ".join(str(name).replace("\ufeff", "").split()).casefold()


def filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def question_column(names: Sequence[str], wanted: str | None, source: str) -> int:
    keys = list(map(column_key, names))
    accepted = [column_key(wanted)] if wanted else ["question"] if "question" in keys else QUESTION_COLUMNS
    found = [i for i, key in enumerate(keys) if key in accepted]
    if not found:
        raise no_header(source, wanted, [names])
    if len(found) > 1:
        both = " and ".join(repr(names[i]) for i in found)
        raise InputError(
            f"{source}: the columns {both} could each hold the questions; choose with --column, or rename one"
        )
    return found[0]


def find_header(records: Sequence[Record], wanted: str | None) -> int | None:
    """The position of the header. A lone "Question" above a wider header is a title."""
    accepted = {column_key(wanted)} if wanted else set(QUESTION_COLUMNS)
    named = [i for i, (_, cells) in enumerate(records) if not accepted.isdisjoint(map(column_key, cells))]
    named = [i for i in named if wanted or not _is_split_question(records[i].cells) or _heads_a_table(records, i)]
    found = [i for i in named if i == 0 or _is_below_titles(records, i, accepted, named_by_user=bool(wanted))]
    if found[:2] == [0, 1] and follows_blank(records, 1) and _heads_sentences(records, 1, accepted):
        del found[0]  # a title such as "Query,all tickets"
    return next((i for i in found if filled(records[i].cells) > 1), found[0] if found else None)


def _is_below_titles(records: Sequence[Record], at: int, names: set[str], *, named_by_user: bool) -> bool:
    """Otherwise it is a row of data in which some cell happens to say "text" or "question"."""
    above, cells, below = records[:at], records[at].cells, records[at + 1 :]
    after_blank = follows_blank(records, at)
    if all(title.cells[0].startswith(_PREAMBLE) for title in above):
        return True
    if filled(cells) == 1:
        return named_by_user or (after_blank and not any("?" in "".join(title.cells) for title in above))
    stands_out = (
        after_blank
        or all(filled(title.cells) < filled(cells) for title in above)
        or (named_by_user and _heads_sentences(records, at, names))
    )
    return stands_out and "?" not in "".join(cells) and 2 * sum(len(row.cells) > 1 for row in below) > len(below)


def _heads_a_table(records: Sequence[Record], at: int) -> bool:
    """The rows below are as wide, and are no split questions: so "id, question, Was it helpful?" is a header."""
    width, below = len(records[at].cells), records[at + 1 :]
    return bool(below) and all(len(cells) == width and not _is_split_question(cells) for _, cells in below)


def _heads_sentences(records: Sequence[Record], at: int, names: set[str]) -> bool:
    """Whether most cells below the one with such a name have several words, as those of a column of kinds do not."""
    column = next(i for i, cell in enumerate(records[at].cells) if column_key(cell) in names)
    below = ["".join(cells[column : column + 1]) for _, cells in records[at + 1 :]]
    return 2 * sum(len(cell.split()) > 1 for cell in below) > len(below)


def follows_blank(records: Sequence[Record], at: int) -> bool:
    """The end of the records counts as a blank row."""
    line, cells = records[at - 1]
    return at == len(records) or records[at].line > line + 1 + "".join(cells).count("\n")


def _is_split_question(cells: Sequence[str]) -> bool:
    """By its own commas, as "In Peru, what is drunk?" is."""
    return len(cells) > 1 and cells[-1].endswith("?") and all(cell.startswith(" ") for cell in cells[1:])


def has_columns(records: Sequence[Record]) -> bool:
    """Whether most rows have several cells."""
    split = [cells for _, cells in records if filled(cells) > 1]
    return 2 * len(split) > len(records) and not _is_split_question(split[0])


def no_header(source: str, wanted: str | None, rows: Iterable[Sequence[str]]) -> InputError:
    widest = max(rows, key=filled, default=[])
    seen = ", ".join(repr(cell[:30]) for cell in widest[:8])
    name = repr(wanted) if wanted else "question, text or query"
    return InputError(
        f"{source} has no column called {name} (it starts with {seen}); add a header, or name one with --column"
    )


def table_of(name: str, records: Iterator[Record], header_at: int | None, column: str | None, delimiter: str) -> Table:
    """Without a header, the first cell of each record is a question."""
    if header_at is None:
        return Table(name, [], (Row(line, cells[0], {}) for line, cells in records))
    *titles, (_, header) = islice(records, header_at + 1)
    at = question_column(header, column, name)
    left_out(name, "what is above the header", [" ".join(filter(None, cells))[:60] for _, cells in titles])
    names = _distinct(header)
    after_named = max(i for i, cell in enumerate(header) if cell.strip()) + 1

    def row(line: int, cells: list[str]) -> Row:
        others = dict(zip(names, cells + [""] * (len(names) - len(cells)), strict=False))
        question = others.pop(names[at])
        if len(cells) > len(names) and filled(cells[after_named:]):
            error = (
                f"{len(cells)} cells under a header of {len(names)}; put quotes around a cell that holds {delimiter!r}"
            )
            return Row(line, delimiter.join(cells), dict.fromkeys(others, ""), error)
        return Row(line, question, {key: cell for key, cell in others.items() if cell or key not in unnamed})

    unnamed = {key for key, cell in zip(names, header, strict=True) if not cell.strip()}
    return Table(name, names[:at] + names[at + 1 :], (row(*record) for record in records))


def _distinct(header: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    for position, cell in enumerate(header, start=1):
        name = cell.strip() or f"column_{position}"
        while name in names:
            name = f"{name}_{position}"
        names[name] = None
    return list(names)
