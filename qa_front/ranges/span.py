"""A range, while the grammar works on it."""

from datetime import date
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from qa_front.ranges.periods import DAY

MOST_RANGES = 20  # a sentence with more is pasted data

End = TypeVar("End", date, Fraction)


class Span(NamedTuple, Generic[End]):
    low: End | None
    high: End | None
    start: int  # tokens
    end: int
    inclusive: bool = True
    unit: str | None = None
    is_reversible: bool = False  # "not after 2020" is a range, but "not since 2020" and "not in 2020" are none

    @property
    def is_date(self) -> bool:
        return isinstance(self.low or self.high, date)

    def reversed(self) -> "Span[End]":
        low, high = self.high, self.low
        if isinstance(low, date):
            return self._replace(low=low + DAY, high=None)
        if isinstance(high, date):
            return self._replace(low=None, high=high - DAY)
        return self._replace(low=low, high=high, inclusive=not self.inclusive)


AnySpan = Span[date] | Span[Fraction]
