"""Reads a message from left to right, and keeps the ranges that are safe to filter by."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from fractions import Fraction
from functools import cached_property
from typing import Any

from qa_front.analysis import Constraint
from qa_front.parse import Sentence
from qa_front.ranges import context
from qa_front.ranges.about import about
from qa_front.ranges.dates import DateReader
from qa_front.ranges.numbers import NumberReader
from qa_front.ranges.span import AnySpan, Span
from qa_front.ranges.tokens import Tokens, Unclear
from qa_front.ranges.units import Units
from qa_front.ranges.tables import WordLists, tables
from qa_front.ranges.vocabulary import Vocabulary
from qa_front.reading import Reading

_DIGIT = re.compile(r"[\d½¼¾]")
_LETTERS = re.compile(r"[a-z]+")


class ConstraintFinder:
    def __init__(self, word_lists: WordLists) -> None:
        self._word_lists = word_lists
        self._units = Units(word_lists)
        valued = tables(word_lists)
        timeless = [*word_lists["number_words"], *word_lists["range_century"], *valued["range_decades"]]
        timeless += [*word_lists["range_single_units"], *(scale for scale in valued["range_scales"] if len(scale) > 2)]
        relative = ("range_named_days", "range_days", "range_months", "range_to_date", "weekdays")
        # A sentence with no digit and none of these words has no range, and is not read.
        self._signs = _last_words(timeless)
        self._signs_given_a_day = self._signs | _last_words([phrase for name in relative for phrase in valued[name]])

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._word_lists)

    def find(self, reading: Reading, today: date | None) -> tuple[Constraint, ...]:
        question, signs = reading.question, self._signs_given_a_day if today else self._signs
        found: list[Constraint] = []
        for i, sentence in enumerate(question.sentences):
            if _DIGIT.search(sentence.text) or not signs.isdisjoint(_LETTERS.findall(sentence.text.lower())):
                is_aside = i != question.asking and not sentence.text.endswith("?")
                found += self._in_sentence(sentence, today, is_aside)
        return tuple(dict.fromkeys(found))

    def _in_sentence(self, sentence: Sentence, today: date | None, is_aside: bool) -> Iterator[Constraint]:
        if not sentence.words:
            return
        tokens = Tokens(sentence, self._vocabulary)
        kept: list[AnySpan] = []
        since = 0
        for phrase in self._phrases(tokens, today):
            start, end = phrase[0].start, phrase[-1].end
            is_safe = (
                context.is_whole(tokens, start, end)
                and not context.is_left_hanging(tokens, start, end, _is_date(phrase[0]))
                and not context.is_background(tokens, start, end, is_aside)
            )
            first = context.with_negation(tokens, phrase[0], since) if is_safe else None
            if first and kept and (both := self._joined(tokens, kept[-1], first)):
                kept[-1] = both
            elif first:
                kept += first, *phrase[1:]
            # A negation reaches on past a range that it dropped: "not in 2019 or in 2020".
            since = end if first else since
        word = None
        for i, span in enumerate(kept):
            is_listed = i and _is_date(span) and tokens.match(kept[i - 1].end, "range_list_joiners") == span.start
            word = word if is_listed and _is_date(kept[i - 1]) else about(tokens, span.start, span.end, is_date=_is_date(span))
            low, high = _plain(span.low), _plain(span.high)
            kind = "date" if _is_date(span) else "number"
            yield Constraint(kind, low, high, span.inclusive, span.unit, tokens.text(span.start, span.end), word)

    def _phrases(self, tokens: Tokens, today: date | None) -> Iterator[Sequence[AnySpan]]:
        """The ranges of each phrase: "in 2019 or 2021" has two."""
        dates, numbers = DateReader(tokens, today), NumberReader(tokens, self._units)
        at = 0
        while at < tokens.count:
            try:
                phrase: Sequence[AnySpan] = dates.read(at) or list(filter(None, [numbers.read(at)])) if tokens.is_known(at) else ()
            except Unclear as unclear:
                at = max(at + 1, unclear.end)
                continue
            if phrase:
                yield phrase
            at = phrase[-1].end if phrase else at + 1

    def _joined(self, tokens: Tokens, one: Span[Any], other: Span[Any]) -> AnySpan | None:
        """ "Over 10 but under 20" as one range."""
        if _is_date(one) != _is_date(other) or other.start not in (one.end, tokens.match(one.end, "range_and_also")):
            return None
        lower, upper = (one, other) if one.high is None else (other, one)
        if lower.high is not None or upper.low is not None:
            return None
        low = self._units.convert(lower.low, lower.unit, upper.unit) if lower.unit and upper.unit else lower.low
        if low is None or low > upper.high or (one.unit and not other.unit and other.start == one.end):
            return None
        # Where the ends differ, the wider reading hides nothing.
        return Span(low, upper.high, one.start, other.end, one.inclusive or other.inclusive, upper.unit or lower.unit)


def _is_date(span: AnySpan) -> bool:
    return isinstance(span.low or span.high, date)


def _plain(end: date | Fraction | None) -> str | float | None:
    return None if end is None else end.isoformat() if isinstance(end, date) else float(end)


def _last_words(phrases: Sequence[str]) -> frozenset[str]:
    return frozenset(word for phrase in phrases for word in _LETTERS.findall(phrase.lower())[-1:])
