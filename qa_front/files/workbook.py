"""The sheet of an xlsx file that holds the questions."""

import warnings
from datetime import datetime, time
from pathlib import Path

from qa_front.errors import InputError
from qa_front.files import tables


def read_sheet(path: Path, column: str | None) -> list[list[str]]:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and validations, which we do not read
            book = openpyxl.load_workbook(path, data_only=True)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError(f"{path} is not a readable xlsx file: {error}") from error
    sheets = {
        sheet.title: [list(map(_text, row)) for row in sheet.iter_rows(values_only=True)]
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
    }
    found = [
        title for title, rows in sheets.items() if tables.find_header(rows[: tables.HEADER_SEARCH], column) is not None
    ]
    if len(found) > 1:
        raise InputError(f"{path} has questions on the sheets {', '.join(map(repr, found))}; save each as its own file")
    if not found:
        raise tables.no_header(
            str(path), column, [row for rows in sheets.values() for row in rows[: tables.HEADER_SEARCH]]
        )
    rows = sheets[found[0]]
    used = [i for i, cells in enumerate(zip(*rows, strict=True)) if any(cells)]
    return [[row[i] for i in used] for row in rows]


def _text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)
