"""The sheet of an xlsx file that holds the questions."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils.escape import unescape

from qa_front.errors import InputError
from qa_front.files import tables
from qa_front.files.notices import left_out
from qa_front.files.tables import Record, Table

# Both are about a full sheet, which has a million rows, of twenty columns.
MAX_CELLS = 20_000_000
MAX_UNZIPPED_BYTES = 1_000_000_000

Texts = dict[int, str]  # of a row, by column


def read_workbook(path: Path, column: str | None) -> Table:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
                raise InputError(f"{path} unzips to more than {MAX_UNZIPPED_BYTES // 10**9} GB, the limit; split it")
        with warnings.catch_warnings(action="ignore"):  # of styles and validations, which we do not read
            return _read(path, column)
    except (InputError, MemoryError):
        raise
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError(f"{path} is not a readable xlsx file: {error}") from error


def _read(path: Path, column: str | None) -> Table:
    with closing(load_workbook(path, read_only=True, data_only=True)) as book:
        openings = {
            sheet.title: list(_records(dict(islice(_texts(path, sheet, set()), tables.HEADER_SEARCH))))
            for sheet in book.worksheets
        }
        openings = {title: records for title, records in openings.items() if records}
        visible = {title: records for title, records in openings.items() if book[title].sheet_state == "visible"}
        title = _sheet_of_questions(path, visible, column)
        valueless: set[str] = set()
        rows = dict(_texts(path, book[title], valueless))
    left_out(path, f"the sheets other than {title!r}", [other for other in openings if other != title])
    if valueless:
        left_out(
            path, "formulas with no saved value (open and save it in a spreadsheet)", _formulas(path, title, valueless)
        )
    header = tables.find_header(visible[title], column)
    if header is None and len(set().union(*rows.values())) > 1:
        raise tables.no_header(str(path), column, [list(texts.values()) for texts in rows.values()])
    return tables.table_of(str(path), _records(rows), header, column, "")


def _sheet_of_questions(path: Path, openings: dict[str, list[Record]], column: str | None) -> str:
    found = [title for title, records in openings.items() if tables.find_header(records, column) is not None]
    if len(found) > 1:
        raise InputError(f"{path} has questions on the sheets {', '.join(map(repr, found))}; save each as its own file")
    if not openings:
        raise InputError(f"{path} holds no questions")
    if not found and (column or len(openings) > 1):
        raise tables.no_header(str(path), column, [cells for records in openings.values() for _, cells in records])
    return next(iter(found or openings))


def _rows(path: Path, sheet: Any) -> Iterator[list[Any]]:
    """The cells that the file stores, row by row."""
    sheet.reset_dimensions()  # or every row is padded to the sheet's stated size, which may be vast, or wrong
    spanned = 0
    for row in sheet.iter_rows():
        spanned += len(row) or 1
        if spanned > MAX_CELLS:
            raise InputError(f"{path}: the sheet {sheet.title!r} spans more than {MAX_CELLS:,} cells; save it as CSV")
        if row:
            yield [cell for cell in row if cell is not EMPTY_CELL]


def _texts(path: Path, sheet: Any, valueless: set[str]) -> Iterator[tuple[int, Texts]]:
    """The rows that are not blank, by number. Adds to `valueless` the cells that may be formulas never computed."""
    for cells in _rows(path, sheet):
        valueless.update(cell.coordinate for cell in cells if cell.value is None and cell.data_type != "str")
        texts = {cell.column: text for cell in cells if (text := _text(cell.value))}
        if any(map(str.strip, texts.values())):
            yield cells[0].row, texts


def _formulas(path: Path, title: str, among: set[str]) -> list[str]:
    # openpyxl gives either values or formulas, so this is a second reading.
    with closing(load_workbook(path, read_only=True)) as book:
        cells = (cell for row in _rows(path, book[title]) for cell in row)
        return [cell.coordinate for cell in cells if cell.data_type == "f" and cell.coordinate in among]


def _records(rows: dict[int, Texts]) -> Iterator[Record]:
    used = sorted(set().union(*rows.values()))
    return (Record(number, [texts.get(column, "") for column in used]) for number, texts in rows.items())


def _text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else unescape(str(value))  # _x000D_ is a carriage return
