"""The one reader of question files: plain text, UIUC lines, CSV, TSV, JSON, JSON Lines, xlsx and Parquet."""

import re
import sys
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from qa_front.errors import InputError
from qa_front.files import delimited, objects, tables
from qa_front.files.decoding import HOLDS_NUL, check_encoding, kind_of, lines_of, read_text
from qa_front.files.notices import left_out
from qa_front.files.tables import Row, Table

_TAB_SEPARATED = (".tsv", ".tab")
_TABLES = (".csv", *_TAB_SEPARATED)
_JSON_LINES = (".jsonl", ".ndjson")
_WORKBOOKS = (".xlsx", ".xlsm")
_PARQUET = (".parquet", ".pq")
SUFFIXES = (".txt", ".label", ".json", ".gz", *_TABLES, *_JSON_LINES, *_WORKBOOKS, *_PARQUET)

_JSON_OPENING = re.compile(r'[\[{]$|\[\s*(\{\s*("|$)|".*"\s*[\],]$)')  # and not "[urgent] where is my parcel"
_UIUC_LINE = re.compile(r"\s*((?:ABBR|DESC|ENTY|HUM|LOC|NUM):[a-z]+)\s+(.*)", re.IGNORECASE)
_LABELLED_LINE = re.compile(r"\s*(\S+)\s+(.*)")
_LOOKS_LABELLED = re.compile(r"\w+:\w+ |[^\t]+\t")
_UNDECODED = re.compile("[\udc80-\udcff]")


def read_questions(
    path: Path | None, *, column: str | None = None, encoding: str | None = None, labelled: bool = False
) -> Table:
    """Reads a file, or standard input. With `labelled`, a line of plain text starts with its label."""
    check_encoding(encoding)
    if path is None or str(path) == "-":
        return _from_pipe(sys.stdin.fileno(), "standard input", column, encoding, labelled)
    if path.is_fifo() or path.is_char_device():
        return _from_pipe(path, str(path), column, encoding, labelled)
    kind = kind_of(path)
    if kind in _WORKBOOKS:
        from qa_front.files.workbook import read_workbook

        return read_workbook(path, column)
    if kind in _PARQUET:
        return objects.parquet(path, column)
    if kind in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path}: save this spreadsheet as xlsx or CSV")
    text = read_text(path, encoding)
    return _from_lines(str(path), kind or ".txt", lambda: lines_of(text), lines_of(text), column, labelled)


def _from_pipe(source: int | Path, name: str, column: str | None, encoding: str | None, labelled: bool) -> Table:
    stream = open(source, encoding=encoding or "utf-8-sig", errors="surrogateescape", newline="", closefd=source != 0)  # noqa: SIM115
    # Only the first line that holds anything tells the format: the next may not come until this one is answered.
    first = []
    for line in _or_input_error(stream, name):
        first.append(line)
        if line.strip():
            break
    table = _from_lines(name, "", first.__iter__, chain(first, _or_input_error(stream, name)), column, labelled)
    return table._replace(rows=map(_refuse_undecoded, table.rows), streaming=True)


def _or_input_error(stream: Iterator[str], name: str) -> Iterator[str]:
    try:
        yield from iter(stream.__next__, None)
    except UnicodeError as error:
        raise InputError(f"{name} does not fit --encoding: {error}") from error


def _refuse_undecoded(row: Row) -> Row:
    text = "".join(cell for cell in (row.question, *row.others.values()) if isinstance(cell, str))
    if _UNDECODED.search(text):
        return row._replace(error="this line is not UTF-8 text; name its encoding with --encoding")
    return row._replace(error=f"this line {HOLDS_NUL}") if "\0" in text else row


def _from_lines(
    name: str, kind: str, ahead: delimited.Lines, lines: Iterator[str], column: str | None, labelled: bool
) -> Table:
    """`ahead` gives as much of `lines` as can be seen without waiting. `kind` is the suffix, which a pipe lacks."""
    first = [line.strip() for line in islice(filter(str.strip, ahead()), tables.HEADER_SEARCH)]
    if not first:
        raise InputError(f"{name} holds no questions")
    if kind not in _TABLES:
        opens_with_object = isinstance(objects.parsed(first[0]), dict)
        if not opens_with_object and (kind == ".json" or _JSON_OPENING.match(first[0])):
            return objects.json_document(name, "".join(lines), column)
        if opens_with_object or kind in _JSON_LINES:
            return objects.json_lines(name, ahead(), lines, column)
    openings = delimited.openings(ahead, column, "\t" if kind in _TAB_SEPARATED else ",")
    best = openings[0]
    if best.header is None and (column or (kind in _TABLES and any(tables.has_columns(o.records) for o in openings))):
        raise tables.no_header(name, column, (cells for o in openings for _, cells in o.records[:1]))
    lone_header = best.header == 0 and len(best.header_cells) == 1
    if kind in _TABLES or column or _is_header_in_text(best) or (lone_header and not kind):
        return tables.table_of(name, delimited.all_records(best, ahead, lines), best.header, column, best.delimiter)
    numbered = ((number, line.strip()) for number, line in enumerate(lines, start=1) if line.strip())
    if lone_header:
        left_out(name, "the header", [next(numbered)[1]])
    return _plain_text(name, kind, first[lone_header:], numbered, labelled)


def _is_header_in_text(opening: delimited.Opening) -> bool:
    """In a plain text file, a line such as "hello, question" is no header."""
    cells = opening.header_cells
    opens_file = opening.header == 0 and all(len(cell.split()) <= 1 for cell in cells)
    rows_agree = len(opening.records) > 1 and all(len(record.cells) == len(cells) for record in opening.records)
    return len(cells) > 1 and (opening.delimiter == "\t" or opens_file or rows_agree)


def _plain_text(name: str, kind: str, first: Sequence[str], lines: Iterator[tuple[int, str]], labelled: bool) -> Table:
    if kind == ".label" or (labelled and _mostly(_LOOKS_LABELLED, first)):
        return Table(name, ["label"], (_labelled_line(*line, _LABELLED_LINE) for line in lines))
    if _mostly(_UIUC_LINE, first):
        return Table(name, ["label"], (_labelled_line(*line, _UIUC_LINE) for line in lines))
    if labelled:
        raise InputError(f"{name} has no labels: start each line with COARSE:fine, or add a header: question,label")
    return Table(name, [], (Row(number, line, {}) for number, line in lines))


def _mostly(layout: re.Pattern[str], lines: Sequence[str]) -> bool:
    return 2 * sum(bool(layout.match(line)) for line in lines) > len(lines)


def _labelled_line(number: int, line: str, layout: re.Pattern[str]) -> Row:
    label, tab, question = line.partition("\t")
    if tab:
        return Row(number, question.strip(), {"label": label.strip()})
    match = layout.match(line)
    return Row(number, match[2], {"label": match[1]}) if match else Row(number, line, {"label": ""})
