"""A range, while the grammar works on it."""

from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from typing import Generic, TypeVar

from qa_front.ranges.periods import DAY

MOST_RANGES = 20  # a sentence with more is pasted data

End = TypeVar("End", date, Fraction)


@dataclass(frozen=True)
class Span(Generic[End]):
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

    def reversed(self, start: int) -> "Span[End]":
        """What is left of the line, for a negation that starts at this token."""
        low, high = self.high, self.low
        if isinstance(low, date):
            return replace(self, start=start, low=low + DAY, high=None)
        if isinstance(high, date):
            return replace(self, start=start, low=None, high=high - DAY)
        return replace(self, start=start, low=low, high=high, inclusive=not self.inclusive)


AnySpan = Span[date] | Span[Fraction]
