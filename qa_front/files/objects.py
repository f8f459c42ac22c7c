"""Rows that name their own cells: JSON, JSON Lines and Parquet. A cell keeps its type."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from qa_front.errors import InputError
from qa_front.files.tables import Row, Table, question_column

_PARQUET_BATCH = 1024  # rows in memory at a time


def parsed(text: str) -> Any:
    """None for text that is not JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def json_lines(name: str, ahead: Iterable[str], lines: Iterable[str], column: str | None) -> Table:
    """The columns are the keys of the lines in `ahead`."""
    keys = _keys_of(map(parsed, ahead))
    if not keys:
        raise InputError(f"{name} is not JSON Lines, which has one object on each line")
    values = ((number, parsed(line) or line.strip()) for number, line in enumerate(lines, start=1) if line.strip())
    return _table(name, keys, values, column)


def json_document(name: str, text: str, column: str | None) -> Table:
    """An array of objects or of strings, or one object. Rows are numbered by their place in the array."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON: {error}") from error
    items = document if isinstance(document, list) else [document]
    if keys := _keys_of(items):
        return _table(name, keys, enumerate(items, start=1), column)
    return Table(name, [], (Row(number, item, {}) for number, item in enumerate(items, start=1)))


def parquet(path: Path, column: str | None) -> Table:
    try:
        from pyarrow import ArrowException
        from pyarrow.parquet import ParquetFile
    except ModuleNotFoundError as error:
        raise InputError(f"{path}: reading Parquet needs pyarrow; run: pip install pyarrow") from error

    def names_then_rows() -> Iterator[Any]:
        try:
            with ParquetFile(path) as file:
                yield file.schema_arrow.names
                for batch in file.iter_batches(_PARQUET_BATCH):
                    yield from batch.to_pylist()
        except (OSError, ValueError, ArrowException) as error:
            raise InputError(f"cannot read {path} as Parquet: {error}") from error

    rows = names_then_rows()
    return _table(str(path), next(rows), enumerate(rows, start=1), column)


def _keys_of(values: Iterable[Any]) -> list[str]:
    return list(dict.fromkeys(key for value in values if isinstance(value, dict) for key in value))


def _table(name: str, keys: list[str], values: Iterable[tuple[int, Any]], column: str | None) -> Table:
    key = keys.pop(question_column(keys, column, name))

    def row(number: int, value: Any) -> Row:
        if not isinstance(value, dict):
            return Row(number, value, {}, "this row is not a JSON object")
        return Row(number, value.pop(key), value) if key in value else Row(number, None, value, f"no key {key!r}")

    return Table(name, keys, (row(*numbered) for numbered in values), keyed=True)
