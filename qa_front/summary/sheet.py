"""The messages to label, as a file that a spreadsheet opens and `train` reads."""

import csv
import io
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font

from qa_front.errors import InputError
from qa_front.files.escaping import spreadsheet_safe
from qa_front.summary.overview import Summary

_WIDTHS = {"question": 80, "label": 24, "confidence": 12, "copies": 8, "topic": 50, "line": 9}  # in characters


def as_delimited(summary: Summary, delimiter: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(
        [spreadsheet_safe(cell) if isinstance(cell, str) else cell for cell in row] for row in _rows(summary)
    )
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles what is not ASCII


def as_workbook(summary: Summary) -> bytes:
    workbook, data = Workbook(), io.BytesIO()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "To label", "A2"
    for number, row in enumerate(_rows(summary), start=1):
        for column, (value, width) in enumerate(zip(row, _WIDTHS.values(), strict=True), start=1):
            cell = sheet.cell(number, column, value)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"  # never a formula, now or after an edit
            cell.alignment, cell.font = Alignment(wrap_text=True, vertical="top"), Font(bold=number == 1)
            sheet.column_dimensions[cell.column_letter].width = width
    workbook.save(data)
    return data.getvalue()


def writer_for(path: Path) -> Callable[[Summary], bytes]:
    writers: dict[str, Callable[[Summary], bytes]] = {
        ".xlsx": as_workbook,
        ".csv": as_delimited,
        ".tsv": partial(as_delimited, delimiter="\t"),
    }
    if path.suffix.lower() not in writers:
        raise InputError(f"{path}: the file to label must end in .xlsx, .csv or .tsv")
    return writers[path.suffix.lower()]


def _rows(summary: Summary) -> Iterator[tuple[str | float, ...]]:
    yield tuple(_WIDTHS)
    for pick in summary.to_label:
        topic = f"{pick.topic}. {summary.topics[pick.topic - 1].name}"
        yield _storable(pick.question), pick.label, round(pick.confidence, 2), pick.copies, _storable(topic), pick.line


def _storable(text: str) -> str:
    """Without the control characters and lone surrogates that XML and UTF-8 cannot hold."""
    return ILLEGAL_CHARACTERS_RE.sub(" ", text).encode(errors="replace").decode()
