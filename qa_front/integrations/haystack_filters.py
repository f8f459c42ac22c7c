"""Haystack: a retriever's filters, from the ranges that a query states."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import date
from functools import cached_property
from typing import Any

from qa_front.analysis import Constraint
from qa_front.files.days import given_day
from qa_front.integrations.haystack import AnalyzingComponent
from qa_front.ranges.filters import Field, Joiner, Operator, RangeFilter, Value, as_fields

# isort: split
from haystack import component  # after our own module, which turns telemetry off, and names the extra if it is missing

__all__ = ["Field", "QueryFilters", "to_filters"]


def to_filters(constraints: Sequence[Constraint], ranges: RangeFilter) -> dict[str, Any] | None:
    """The fields are those of a document's `meta`."""

    def compare(field: str, operator: Operator, value: Value) -> dict[str, Any]:
        return {"field": f"meta.{field.removeprefix('meta.')}", "operator": operator, "value": value}

    def join(joiner: Joiner, conditions: list[dict[str, Any]]) -> dict[str, Any]:
        return {"operator": joiner, "conditions": conditions}

    return ranges.build(constraints, compare, join)


@component
class QueryFilters(AnalyzingComponent):
    """Puts out `filters` for a retriever, or None. `today` is YYYY-MM-DD or "now", for the runs that give none."""

    def __init__(
        self,
        fields: Sequence[Field | Mapping[str, Any]],
        today: str | None = None,
        rules: list[str] | None = None,
        model: str | None = None,
        encoder: bool = True,
    ) -> None:
        AnalyzingComponent.__init__(self, rules, model, encoder)
        given_day(today)
        # Plain data, so that the pipeline can be saved.
        self.today = today and str(today)
        self.fields = [asdict(field) | {"about": list(field.about)} for field in as_fields(fields)]

    @cached_property
    def _ranges(self) -> RangeFilter:
        return RangeFilter(self.fields, self._loaded().rules.word_lists)

    @component.output_types(query=str, filters=dict[str, Any] | None)
    def run(self, query: str, history: list[Any] | None = None, today: date | str | None = None) -> dict[str, Any]:
        analysis = self._analyze(query, history, today or self.today)
        return {"query": analysis.standalone, "filters": to_filters(analysis.hints.constraints, self._ranges)}
