"""The one reader of question files: plain text, UIUC lines, CSV, TSV, JSON Lines and xlsx."""

import io
import json
import re
import sys
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

from qa_front.errors import InputError
from qa_front.files import tables
from qa_front.files.decoding import check_encoding, read_text
from qa_front.files.tables import Row, Table
from qa_front.files.workbook import read_sheet

_UIUC_LINE = re.compile(r"\s*((?:ABBR|DESC|ENTY|HUM|LOC|NUM):[a-z]+)\s+(.*)", re.IGNORECASE)
_LABELLED_LINE = re.compile(r"\s*(\S+)\s+(.*)")
_LOOKS_LABELLED = re.compile(r"\w+:\w+ |[^\t]+\t")
_UNDECODED = re.compile("[\0\udc80-\udcff]")


def read_questions(
    path: Path | None, *, column: str | None = None, encoding: str | None = None, labelled: bool = False
) -> Table:
    """Reads a file, or standard input. With `labelled`, a line of plain text starts with its label."""
    check_encoding(encoding)
    if path is None or str(path) == "-":
        return _from_pipe(sys.stdin.fileno(), "standard input", column, encoding, labelled)
    if path.is_fifo() or path.is_char_device():
        return _from_pipe(path, str(path), column, encoding, labelled)
    kind = Path(path.name.lower().removesuffix(".gz")).suffix
    if kind in (".xlsx", ".xlsm"):
        rows = read_sheet(path, column)
        header = tables.find_header(rows[: tables.HEADER_SEARCH], column) or 0
        return tables.table_of(str(path), rows[header], enumerate(rows[header + 1 :], start=header + 2), column, "")
    if kind in (".xls", ".ods", ".numbers"):
        raise InputError(f"{path}: save this spreadsheet as xlsx or CSV")
    lines = io.StringIO(read_text(path, encoding), newline=None).readlines()
    return _from_lines(str(path), kind, lines, iter(()), column, labelled)


def _from_pipe(source: int | Path, name: str, column: str | None, encoding: str | None, labelled: bool) -> Table:
    stream = open(source, encoding=encoding or "utf-8-sig", errors="surrogateescape", closefd=source != 0)  # noqa: SIM115
    # Only the first line that holds anything tells the format: the next may not come until this one is answered.
    first = []
    for line in _or_input_error(stream, name):
        first.append(line)
        if line.strip():
            break
    table = _from_lines(name, "", first, _or_input_error(stream, name), column, labelled)
    return table._replace(rows=map(_refuse_undecoded, table.rows), streaming=True)


def _or_input_error(stream: Iterator[str], name: str) -> Iterator[str]:
    try:
        yield from iter(stream.__next__, None)
    except UnicodeError as error:
        raise InputError(f"{name} does not fit --encoding: {error}") from error


def _refuse_undecoded(row: Row) -> Row:
    if any(isinstance(cell, str) and _UNDECODED.search(cell) for cell in (row.question, *row.others.values())):
        return row._replace(error="this line is not UTF-8 text; name its encoding with --encoding")
    return row


def _from_lines(
    name: str, kind: str, start: list[str], rest: Iterator[str], column: str | None, labelled: bool
) -> Table:
    filled = [line.strip() for line in islice(filter(str.strip, start), tables.HEADER_SEARCH)]
    if not filled:
        raise InputError(f"{name} holds no questions")
    if kind in (".jsonl", ".ndjson", ".json") or (kind not in (".csv", ".tsv") and isinstance(_json(filled[0]), dict)):
        return _json_lines(name, start, rest, column)
    is_table = kind in (".csv", ".tsv", ".tab") or column is not None
    if header := tables.find_delimited_header(start, column, "," if kind == ".csv" else "\t"):
        # In a plain text file, a line such as "hello, question" is no header.
        opens_file = not any(map(str.strip, start[: header.line])) and all(len(c.split()) == 1 for c in header.cells)
        if is_table or (len(header.cells) > 1 and (header.delimiter == "\t" or opens_file)):
            records = tables.records(chain(start[header.line + 1 :], rest), header.delimiter, len(header.cells))
            numbered = ((header.line + 2 + offset, cells) for offset, cells in records)
            return tables.table_of(name, header.cells, numbered, column, header.delimiter)
    if is_table:
        raise tables.no_header(name, column, (tables.split_line(filled[0], d) for d in tables.DELIMITERS))
    lines = ((number, line.strip()) for number, line in enumerate(chain(start, rest), start=1) if line.strip())
    if kind == ".label" or (labelled and _mostly(_LOOKS_LABELLED, filled)):
        return Table(name, ["label"], (_labelled_line(*line, _LABELLED_LINE) for line in lines))
    if _mostly(_UIUC_LINE, filled):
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


def _json(line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _json_lines(name: str, start: list[str], rest: Iterator[str], column: str | None) -> Table:
    keys = list(dict.fromkeys(key for value in map(_json, start) if isinstance(value, dict) for key in value))
    if not keys:
        raise InputError(f"{name} is not JSON Lines, which has one object on each line")
    at = tables.find_column(keys, column, name)
    if at is None:
        raise tables.no_header(name, column, [keys])
    key = keys.pop(at)

    def row(number: int, line: str) -> Row:
        value = _json(line)
        if not isinstance(value, dict):
            return Row(number, line.strip(), {}, "this line is not a JSON object")
        return Row(number, value.pop(key), value) if key in value else Row(number, None, value, f"no key {key!r}")

    return Table(
        name, keys, (row(number, line) for number, line in enumerate(chain(start, rest), start=1) if line.strip())
    )
