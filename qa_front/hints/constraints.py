"""Dates and numbers that a question states, as ranges."""

import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta

import regex
from dateutil import parser

from qa_front.analysis import Constraint
from qa_front.hints.quantities import SMALL_NUMBERS, all_units
from qa_front.reading import Reading

_SCALES = {"k": 1e3, "hundred": 1e2, "thousand": 1e3, "million": 1e6, "bn": 1e9, "billion": 1e9, "trillion": 1e12}
_DATE_RELATIONS = ("date_before", "date_until", "date_after", "date_since", "date_within")
_NUMBER_RELATIONS = ("number_below", "number_at_most", "number_above", "number_at_least")
_DIGIT = re.compile(r"\d")
_DATE_LIKE = re.compile(r"\d(?:\d\d\d|..[ -][cC])")
_WORD_START = re.compile(r"[^\W\d]+|\d+|[<>]=?")

_MONTH = r"(?:\L<months>)\.?"
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?"
_YEAR = r"(?:1\d|20)\d\d"
_DATE = rf"""(?:the\ )?(?<date>
    {_YEAR}-\d\d-\d\d | {_MONTH}\ (?:{_DAY},?\ )?{_YEAR} | {_DAY}\ (?:of\ )?{_MONTH},?\ {_YEAR}
    | (?:1\d|20)\d0'?s | [12]?\d(?:st|nd|rd|th)[ -]century | {_YEAR}
    ) (?![.,]?\d | \w | \ ?(?:\L<units>|BCE?)(?!\w))"""
_NUMBER = r"""(?<amount>
    -? [$£€¥]?\ ? (?:\d{1,3}(?:,\d{3}){1,5}|\d{1,15})(?:\.\d{1,9})? | (?:\L<small>)(?:[ -]\L<small>)?\b
    ) (?:\ ?(?<scale>\L<scales>)\b | (?<scale>)) (?:\ ?(?<unit>\L<units>)(?!\w) | (?<unit>)) (?![.,:/]?\d|\w)"""
_CONSTRAINT = rf"""(?<![\w$£€¥.,-] | \b(?:not|except)\ )(?:
    (?:between|from)\ {_DATE}\ ?(?:and|to|until|through|[-–])\ ?{_DATE} | (?:in\ )?{_DATE}\ ?(?:to|[-–])\ ?{_DATE}
    | (?<relation>\L<date_relations>)\ (?:the\ year\ )?{_DATE}
    | (?:between\ {_NUMBER}\ and|from\ {_NUMBER}\ to)\ {_NUMBER}
    | (?<relation>\L<number_relations>)\ ?{_NUMBER}
    )"""


class ConstraintFinder:
    def __init__(self, word_lists: Mapping[str, Sequence[str]]) -> None:
        def by_phrase(names: Sequence[str]) -> dict[str, str]:
            return {phrase.lower(): name for name in names for phrase in word_lists.get(name, ())}

        self._dates, self._numbers = by_phrase(_DATE_RELATIONS), by_phrase(_NUMBER_RELATIONS)
        self._cues = frozenset(phrase.split()[-1] for phrase in self._numbers) | {"between", "from", "<", ">"}
        self._first_words = {phrase.split()[0] for phrase in (*self._dates, *self._numbers)} | {"between", "from"}
        self._pattern = regex.compile(
            _CONSTRAINT,
            regex.VERBOSE | regex.IGNORECASE,
            months=[name for month in word_lists.get("months", ()) for name in (month, month[:3])],
            units=all_units(word_lists),
            small=list(SMALL_NUMBERS),
            scales=list(_SCALES),
            date_relations=list(self._dates),
            number_relations=list(self._numbers),
        )

    def find(self, reading: Reading, today: date | None) -> tuple[Constraint, ...]:
        question = reading.question
        compares = not self._cues.isdisjoint(question.lower)
        in_words = compares and any(word.partition("-")[0] in SMALL_NUMBERS for word in question.lower)
        if not (in_words or (_DIGIT if compares else _DATE_LIKE).search(question.sentence)):
            return ()
        found, end = [], 0
        # The long regex is slow to search with, so it is tried only where a constraint can start.
        for start in _WORD_START.finditer(question.sentence):
            if start.start() < end or not (start[0].lower() in self._first_words or start[0].isdigit()):
                continue
            if not (match := self._pattern.match(question.sentence, start.start())):
                continue
            end = match.end()
            try:
                found.append(self._of_dates(match) if match["date"] else self._of_numbers(match))
            except (ValueError, KeyError, OverflowError):  # "on 31 February 2020" states no range
                continue
        return tuple(found)

    def _of_dates(self, match: regex.Match[str]) -> Constraint:
        spans = sorted(map(_days_of, match.captures("date")))
        first, last, day = spans[0][0], spans[-1][1], timedelta(days=1)
        low, high = {
            "date_before": (None, first - day),
            "date_until": (None, last),
            "date_after": (last + day, None),
            "date_since": (first, None),
            "date_within": (first, last),
        }[self._dates[match["relation"].lower()] if match["relation"] else "date_within"]
        return Constraint("date", str(low) if low else None, str(high) if high else None, True, None, match[0])

    def _of_numbers(self, match: regex.Match[str]) -> Constraint:
        amounts, scales = match.captures("amount"), [_SCALES.get(s.lower(), 1) for s in match.captures("scale")]
        values = [_value(amount) * scale for amount, scale in zip(amounts, scales, strict=True)]
        if scales[0] == 1 and values[0] * scales[-1] <= values[-1]:  # "between 2 and 3 million"
            values[0] *= scales[-1]
        unit = next(filter(None, [*re.findall("[$£€¥]", match[0]), *match.captures("unit")[::-1]]), None)
        relation = self._numbers[match["relation"].lower()] if match["relation"] else "between"
        low = None if relation in ("number_below", "number_at_most") else min(values)
        high = None if relation in ("number_above", "number_at_least") else max(values)
        return Constraint("number", low, high, relation not in ("number_below", "number_above"), unit, match[0])


def _value(amount: str) -> float:
    if not amount[0].isalpha():
        return float(re.sub(r"[^\d.-]", "", amount))
    first, *second = (SMALL_NUMBERS[word] for word in re.split("[ -]", amount.lower()))
    return float(first * 100 if second == [100] else first + sum(second))


def _days_of(text: str) -> tuple[date, date]:
    """The first and last day of a century, decade, year, month or day."""
    if number := re.match(r"\d+(?=..[ -]century)", text, re.IGNORECASE):
        return date(int(number[0]) * 100 - 99, 1, 1), date(int(number[0]) * 100, 12, 31)
    if text.isdigit():
        return date(int(text), 1, 1), date(int(text), 12, 31)
    if text[-1] in "sS":
        start = int(text[:4])
        return date(start, 1, 1), date(start + (99 if start % 100 == 0 and start < 2000 else 9), 12, 31)
    # dateutil fills in what the text leaves out: once with the earliest values, and once with the latest.
    first, last = (parser.parse(text, default=default) for default in (datetime(2000, 1, 1), datetime(2000, 12, 31)))
    return first.date(), last.date()
