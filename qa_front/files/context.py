"""Gives each row its day and its conversation, from the columns that hold them."""

import logging
import re
from datetime import date
from typing import Any

from qa_front.errors import InputError
from qa_front.files.days import day_of
from qa_front.files.objects import parsed
from qa_front.files.tables import Row, Table, column_key

_MEANT_AS_JSON = re.compile(r"""\s*(\[\s*\{|\[\s*["']|\{\s*["'])""")  # and not "[urgent] where is my parcel"


def with_context(
    table: Table, *, today: date | None = None, today_column: str | None = None, history_column: str | None = None
) -> Table:
    """`today` is the day of the rows that name none."""
    if not (today or today_column or history_column):
        return table
    _require(table, today_column, "--today-column")
    _require(table, history_column, "--history-column")

    def completed(row: Row) -> Row:
        try:
            day, history = day_of(_cell(row, today_column)), history_of(_cell(row, history_column))
        except InputError as error:
            return row._replace(error=row.error or str(error))
        return row._replace(today=day or today, history=history)

    return table._replace(rows=map(completed, table.rows))


def history_of(cell: Any) -> Any:
    """The turns in a list or in its JSON; any other text is one turn. The analyzer checks the turns themselves."""
    if isinstance(cell, str):
        if isinstance(value := parsed(cell), list | dict):
            cell = value
        elif _MEANT_AS_JSON.match(cell):
            raise InputError('the history is not valid JSON; write it as ["first turn", "second turn"]')
        elif cell.strip() in ("", "null"):
            cell = None
    return () if cell is None else [cell] if isinstance(cell, str | dict) else cell


def _require(table: Table, column: str | None, option: str) -> None:
    if column is None or column_key(column) in map(column_key, table.columns):
        return
    if table.streaming and table.keyed:  # a conversation's first line may well have no history
        logging.getLogger("qa_front").warning("%s: the first line has no key %r", table.name, column)
        return
    if not table.columns:
        raise InputError(f"{option} needs a table with a column called {column!r} beside the questions")
    others = ", ".join(map(repr, table.columns[:20]))
    raise InputError(
        f"{table.name} has no column called {column!r} for {option} (beside the questions it has {others})"
    )


def _cell(row: Row, column: str | None) -> Any:
    if column is None:
        return None
    if column in row.others:
        return row.others[column]
    return next((cell for name, cell in row.others.items() if column_key(name) == column_key(column)), None)
