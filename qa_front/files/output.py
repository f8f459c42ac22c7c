"""Results as a terminal table, JSON Lines, CSV or TSV. In each, the user's text stays text."""

import csv
import io
import json
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any, Literal

from qa_front.files.escaping import printable, spreadsheet_safe

Format = Literal["table", "jsonl", "csv", "tsv"]

_ANALYSIS = ("question", "label", "coarse", "confidence", "form", "focus", "decided_by")
_WORD_LISTS = ("entity_types", "keywords")
_HINTS = ("strategy", *_WORD_LISTS)
_AFTER_ERROR = ("standalone", "needs_context", "query", "constraints")  # the columns before these keep their places
_ANSWER = ("answer", "sentence", "passage_id")
_TABLE_WIDTHS = {"confidence": 10, "form": 8, "focus": 12, "answer": 24, "score": 5, "passage_id": 16}
_TEXT_WIDTH = 32
_OTHER_WIDTH = 14
_LONGEST_BAD_QUESTION = 200  # characters that a table shows; its length may be its fault
_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=str).encode  # str for Parquet's dates


class Layout:
    """The input's other columns, in their order, and then ours."""

    def __init__(
        self,
        style: Format,
        columns: Sequence[str],
        labels: Iterable[str],
        *,
        answers: bool = False,
        history_column: str | None = None,
    ) -> None:
        from qa_front.analysis import Analysis  # not for --help
        from qa_front.files.tables import column_key

        self.style = style
        self._widths = _TABLE_WIDTHS | {"label": max(map(len, ("label", *labels)))}
        self._columns = dict.fromkeys(columns)
        self._is_history = [
            history_column is not None and column_key(name) == column_key(history_column) for name in self._columns
        ]
        answer, score = (_ANSWER, ("score",)) if answers else ((), ())
        self._ours = (*_ANALYSIS, *_HINTS, *answer, "error", *_AFTER_ERROR, *score)
        self._taken = {
            *_ANALYSIS,
            *answer,
            *score,
            "error",
            *(Analysis.__dataclass_fields__ if style == "jsonl" else self._ours),
        }
        asked = ("question", "standalone") if history_column else ("question",)
        self._shown = (
            ("answer", "score", "passage_id", *asked, "sentence")
            if answers
            else ("label", "confidence", "form", "focus", *asked)
        )

    def header(self) -> str:
        others = [self._renamed(name, self._columns) for name in self._columns]
        if self.style == "table":
            return self._table_line(others, {name: name for name in self._shown})
        return "" if self.style == "jsonl" else self._delimited([*others, *self._ours])

    def unplaced(self, others: Mapping[str, Any]) -> list[str]:
        """Keys that the header has no column for, as can happen with JSON Lines on a pipe."""
        return [] if self.style == "jsonl" else [key for key in others if key not in self._columns]

    def line(self, others: Mapping[str, Any], result: dict[str, Any]) -> str:
        if self.style == "jsonl":
            return _to_json({self._renamed(key, others): value for key, value in others.items()} | result) + "\n"
        cells = [others.get(name) for name in self._columns]
        if self.style != "table":
            flat = result | result.get("hints", {})
            flat["constraints"] = flat.get("constraints") or None
            ours = (
                "; ".join(flat[name]) if name in _WORD_LISTS and name in flat else flat.get(name) for name in self._ours
            )
            return self._delimited([*cells, *ours])
        if "error" in result:
            result = {self._shown[0]: "(error)", "question": str(result["question"])[:_LONGEST_BAD_QUESTION]}
        elif "answer" in result and result["answer"] is None:
            result = result | {"answer": "(nothing found)"}
        else:
            result = result | {name: f"{result[name]:.2f}" for name in ("confidence", "score") if name in result}
        return self._table_line(cells, result)

    def _renamed(self, name: str, siblings: Container[str]) -> str:
        if name.lower() not in self._taken:
            return name
        name = f"input_{name}"
        while name in siblings:
            name = f"input_{name}"
        return name

    def _table_line(self, others: Sequence[Any], result: Mapping[str, Any]) -> str:
        # Fixed widths, so that a line can be printed before the next is known.
        cells = [printable(_text(value)).ljust(_OTHER_WIDTH) for value in others]
        cells = [
            shortened(cell, _OTHER_WIDTH) if is_history else cell
            for cell, is_history in zip(cells, self._is_history, strict=True)
        ]
        for name in self._shown:
            cells.append(printable(_text(result.get(name)) or "-").ljust(self._widths.get(name, _TEXT_WIDTH)))
        return "  ".join(cells).rstrip() + "\n"

    def _delimited(self, values: Sequence[Any]) -> str:
        buffer = io.StringIO()
        cells = [spreadsheet_safe(_text(value)) for value in values]
        csv.writer(buffer, delimiter="," if self.style == "csv" else "\t").writerow(cells)
        return buffer.getvalue().removesuffix("\r\n") + "\n"


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"


def _text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    return _to_json(value) if isinstance(value, list | dict | int | float) else str(value)
