"""LangChain: a StructuredQuery from the ranges that a query states, in place of the self-query retriever's LLM."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from qa_front.analysis import Analysis
from qa_front.analyzer import Analyzer
from qa_front.errors import needs_extra
from qa_front.integrations.langchain import Input, QuestionAnalyzer
from qa_front.ranges import filters
from qa_front.ranges.filters import Field, RangeFilter

with needs_extra("langchain"):
    from langchain_core.runnables import Runnable, RunnableLambda
    from langchain_core.structured_query import (
        Comparator,
        Comparison,
        FilterDirective,
        Operation,
        Operator,
        StructuredQuery,
    )

__all__ = ["Field", "query_constructor", "to_structured_query"]

_COMPARATORS = {"<": Comparator.LT, "<=": Comparator.LTE, ">": Comparator.GT, ">=": Comparator.GTE}


def to_structured_query(analysis: Analysis, ranges: RangeFilter) -> StructuredQuery:
    def compare(field: str, operator: filters.Operator, value: filters.Value) -> FilterDirective:
        typed = {"date": value, "type": "date"} if isinstance(value, str) else value  # as the translators expect dates
        return Comparison(_COMPARATORS[operator], field, typed)

    def join(joiner: filters.Joiner, arguments: list[FilterDirective]) -> FilterDirective:
        return Operation(Operator[joiner], arguments)

    return StructuredQuery(analysis.standalone, ranges.build(analysis.hints.constraints, compare, join))


def query_constructor(
    fields: Sequence[Field | Mapping[str, Any]], analyzer: Analyzer | None = None, *, today: date | str | None = None
) -> Runnable[Input, StructuredQuery]:
    """For `SelfQueryRetriever(query_constructor=...)`. It takes what `QuestionAnalyzer` takes."""
    analysing = QuestionAnalyzer(analyzer, today=today)
    ranges = RangeFilter(fields, analysing.analyzer.rules.word_lists)
    return analysing | RunnableLambda(lambda analysis: to_structured_query(analysis, ranges))
