"""Analyses rows whose history and day are as a table or a stored document holds them."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from qa_front.analysis import Message, error_row
from qa_front.analyzer import Analyzer
from qa_front.errors import InputError
from qa_front.files.context import history_of
from qa_front.files.days import day_of


def analyze_cells(analyzer: Analyzer, rows: Iterable[tuple[Any, Any, Any]], today: date | None) -> list[dict[str, Any]]:
    """Plain data for each (text, history, day); for a bad one, its `error`. `today` is for the rows with no day."""
    items = [_message_or_error_row(*row) for row in rows]
    results = iter(analyzer.to_dicts([item for item in items if isinstance(item, Message)], today=today))
    return [next(results) if isinstance(item, Message) else item for item in items]


def _message_or_error_row(text: Any, history: Any, day: Any) -> Message | dict[str, Any]:
    try:
        return Message(text, history_of(history), day_of(day))
    except InputError as error:
        return error_row(text, error)
