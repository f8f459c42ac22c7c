"""Reads a message from left to right, and keeps the ranges that are safe to filter by."""

from collections.abc import Iterator, Sequence
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import Any

from qa_front.analysis import Constraint
from qa_front.ranges import context
from qa_front.ranges.about import about
from qa_front.ranges.dates import OPENINGS as DATE_OPENINGS
from qa_front.ranges.dates import DateReader
from qa_front.ranges.numbers import OPENINGS as NUMBER_OPENINGS
from qa_front.ranges.numbers import NumberReader
from qa_front.ranges.screen import Screen
from qa_front.ranges.span import MOST_RANGES, AnySpan, Span
from qa_front.ranges.tables import WordLists
from qa_front.ranges.tokens import Tokens, Unclear
from qa_front.ranges.units import Units
from qa_front.ranges.vocabulary import Vocabulary
from qa_front.reading import Reading

_OPENINGS = DATE_OPENINGS | NUMBER_OPENINGS


class ConstraintFinder:
    def __init__(self, word_lists: WordLists) -> None:
        self._word_lists = word_lists
        self._units = Units(word_lists)
        self._screen = Screen(word_lists)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._word_lists)

    def find(self, reading: Reading, today: date | None) -> tuple[Constraint, ...]:
        if reading.tree is None:  # the grammar is English
            return ()
        question = reading.question
        found: list[Constraint] = []
        for i, sentence in enumerate(question.sentences):
            if sentence.words and self._screen.may_have_a_range(sentence):
                is_aside = i != question.asking and not sentence.text.endswith("?")
                tokens = Tokens(sentence, self._vocabulary)
                found += _constraints(tokens, self._safe_spans(tokens, today, is_aside))
        return tuple(dict.fromkeys(found))

    def _safe_spans(self, tokens: Tokens, today: date | None, is_aside: bool) -> list[AnySpan]:
        phrases = list(self._phrases(tokens, today))
        if sum(map(len, phrases)) > MOST_RANGES:
            return []
        kept: list[AnySpan] = []
        since = 0
        for first, *others in phrases:
            start, end = first.start, (others[-1] if others else first).end
            is_safe = (
                context.is_whole(tokens, start, end)
                and not context.is_left_hanging(tokens, start, end, first.is_date)
                and not context.is_rejected(tokens, start, end)
                and not context.is_background(tokens, start, end, is_aside)
                and (first.is_date or not context.is_part_of_a_task(tokens, first))
            )
            if not is_safe or not (span := context.with_negation(tokens, first, since)):
                continue  # and a negation reaches on to the next: "not in 2019 or in 2020"
            if kept and (both := self._joined(tokens, kept[-1], span)):
                kept[-1] = both
            else:
                kept += span, *others
            since = end
        return kept

    def _phrases(self, tokens: Tokens, today: date | None) -> Iterator[Sequence[AnySpan]]:
        """The ranges of each phrase: "in 2019 or 2021" has two."""
        dates, numbers = DateReader(tokens, today), NumberReader(tokens, self._units)
        end = 0
        for at in range(tokens.length):
            if at < end or not tokens.opens(at + (tokens.words[at] == "the"), _OPENINGS):
                continue
            try:
                phrase: Sequence[AnySpan] = dates.read(at) or list(filter(None, [numbers.read(at)]))
            except Unclear as unclear:
                end = unclear.end
            else:
                if phrase:
                    yield phrase
                    end = phrase[-1].end

    def _joined(self, tokens: Tokens, one: Span[Any], other: Span[Any]) -> AnySpan | None:
        """ "Over 10 but under 20" as one range."""
        if one.is_date != other.is_date or other.start not in (one.end, tokens.match(one.end, "range_and_also")):
            return None
        lower, upper = (one, other) if one.high is None else (other, one)
        if lower.low is None or upper.high is None or (lower.high, upper.low) != (None, None):
            return None
        low = self._units.convert(lower.low, lower.unit, upper.unit) if lower.unit and upper.unit else lower.low
        if low is None or low > upper.high or (one.unit and not other.unit and other.start == one.end):
            return None
        # Where the ends differ, the wider reading hides nothing.
        return Span(low, upper.high, one.start, other.end, one.inclusive or other.inclusive, upper.unit or lower.unit)


def _constraints(tokens: Tokens, spans: Sequence[AnySpan]) -> Iterator[Constraint]:
    word, taken = None, range(0)
    for i, span in enumerate(spans):
        # In "published in 2019 or in 2021", both are about the same.
        is_listed = i and tokens.match(spans[i - 1].end, "range_list_joiners") == span.start
        if not (is_listed and (spans[i - 1].is_date, spans[i - 1].unit) == (span.is_date, span.unit)):
            word = about(tokens, span.start, span.end, is_date=span.is_date, taken=taken)
        taken = range(span.start, span.end)
        text = tokens.text(span.start, span.end)
        yield Constraint(
            "date" if span.is_date else "number",
            _plain(span.low),
            _plain(span.high),
            span.inclusive,
            span.unit,
            text,
            word,
        )


def _plain(end: date | Fraction | None) -> str | float | None:
    return None if end is None else end.isoformat() if isinstance(end, date) else float(end)
