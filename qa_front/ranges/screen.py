"""A quick look at a sentence, which spares most sentences the grammar."""

import re

from qa_front.parse import Sentence
from qa_front.ranges.amounts import CLOSINGS
from qa_front.ranges.dates import RELATIONS as DATE_RELATIONS
from qa_front.ranges.numbers import RELATIONS
from qa_front.ranges.tables import OWN_LISTS, WordLists, tables

_DIGIT = re.compile(r"[\d½¼¾]")
_NUMERAL = re.compile(r"(?:(?<![^\W\d_])(?P<name>[^\W\d_½¼¾]++)-?)?[\d½¼¾]++(?P<ordinal>(?:st|nd|rd|th)\b)?")
_WORD = re.compile(r"[^\W\d_]+|[<>≤≥+]")
_YEAR_DIGITS = 4
# With bounds and units of time, the words that can make a range of a single number.
_BESIDE_A_NUMBER = (
    "months", "range_our_era", "range_year_names", "range_parts_of_year", "range_or_later", "range_or_earlier",
    "range_now", "range_fractions",
)  # fmt: skip


class Screen:
    def __init__(self, word_lists: WordLists) -> None:
        lists = {**word_lists, **tables(word_lists)}

        def phrases(*names: str) -> list[list[str]]:
            return [words for name in names for phrase in lists[name] if (words := _WORD.findall(phrase.lower()))]

        def signs(*names: str) -> frozenset[str]:
            """The longest word of each phrase, which is seldom a common one."""
            return frozenset(max(words, key=len) for words in phrases(*names))

        amounts = signs("number_words", "range_cardinals", "range_single_units", "range_scales")
        bounds = signs(*RELATIONS, *CLOSINGS)
        periods = signs("range_days", "range_months", "weekdays")
        steps = signs("range_steps", "range_rolling_back", "range_rolling_on", "range_ago", "range_before_last")
        alone = phrases("range_century", "range_decades", "range_named_days", "range_to_date")
        firsts, lasts = (frozenset(words[at] for words in alone) for at in (0, -1))
        # Without digits, a range needs a word from both sides of one of these.
        self._pairs = [
            (amounts, bounds | signs("range_between")),
            (signs("range_cardinals"), signs("range_to")),
            (periods, steps | signs("date_since")),
            (firsts, lasts),
        ]
        self._any = amounts | periods | lasts
        self._beside_a_number = self._any | bounds | signs(*_BESIDE_A_NUMBER)
        cues = phrases(*DATE_RELATIONS, "range_start_of", "range_end_of", "range_dated_verbs")
        self._before_a_year = frozenset(words[-1] for words in cues)
        own = (name for name in lists if name.startswith(OWN_LISTS) or name in ("months", "weekdays"))
        self._grammar_words = frozenset(_WORD.findall(" ".join(" ".join(lists[name]) for name in own).lower()))

    def may_have_a_range(self, sentence: Sentence) -> bool:
        words = sentence.parse.words
        if not "".join(sentence.words).isalpha():
            words = _WORD.findall(" ".join(words))
            if _DIGIT.search(sentence.text) and self._has_a_number(sentence.text.lower()):
                return not (self._beside_a_number.isdisjoint(words + sentence.lower) and self._is_lone(sentence))
        return not self._any.isdisjoint(words) and any(
            not one.isdisjoint(words) and not other.isdisjoint(words) for one, other in self._pairs
        )

    def _has_a_number(self, lower: str) -> bool:
        """Digits that are not an ordinal or the end of a name: not "3rd", "mp3" or "covid-19", but "usd500"."""
        numerals = (
            match.groups() for piece in lower.split() if not piece.isalpha() for match in _NUMERAL.finditer(piece)
        )
        return any(not ordinal and (not name or name in self._grammar_words) for name, ordinal in numerals)

    def _is_lone(self, sentence: Sentence) -> bool:
        """Whether it has just one number, between words that do not make it a date: "which 1996 film"."""
        words = sentence.parse.words
        at, *others = [i for i, word in enumerate(words) if _DIGIT.search(word)]
        before = [words[at - 1], sentence.lower[at - 1]] if at else []
        if others or not words[at].isdecimal() or not all(map(str.isalpha, [*before, *words[at + 1 : at + 2]])):
            return False
        return len(words[at]) != _YEAR_DIGITS or self._before_a_year.isdisjoint(before)
