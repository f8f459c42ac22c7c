"""A quick look at a sentence, which spares most sentences the grammar."""

import re

from qa_front.parse import Sentence
from qa_front.ranges.numbers import RELATIONS
from qa_front.ranges.tables import WordLists, tables

_DIGIT = re.compile(r"[\d½¼¾]")
_WORD = re.compile(r"[^\W\d_]+|[<>≤≥+]")


class Screen:
    def __init__(self, word_lists: WordLists) -> None:
        lists = {**word_lists, **tables(word_lists)}

        def signs(*names: str) -> frozenset[str]:
            """The longest word of each phrase, which is seldom a common one."""
            phrases = (_WORD.findall(phrase.lower()) for name in names for phrase in lists[name])
            return frozenset(max(words, key=len) for words in phrases if words)

        amounts = signs("number_words", "range_single_units", "range_scales")
        bounds = signs(*RELATIONS, "range_or_more", "range_or_less", "range_min_after", "range_max_after")
        periods = signs("range_days", "range_months", "weekdays")
        steps = signs("range_steps", "range_rolling_back", "range_rolling_on", "range_ago", "range_before_last")
        alone = signs("range_century", "range_decades", "range_named_days", "range_to_date")
        # Without digits, a range needs a word from both sides of one of these.
        self._pairs = [
            (amounts, bounds | signs("range_between")),
            (signs("number_words"), signs("range_to")),
            (periods, steps | signs("date_since")),
            (alone, alone),
        ]
        self._any = amounts | periods | alone

    def may_have_a_range(self, sentence: Sentence) -> bool:
        if _DIGIT.search(sentence.text):
            return True
        words = _WORD.findall(" ".join(sentence.parse.words))
        return not self._any.isdisjoint(words) and any(
            not one.isdisjoint(words) and not other.isdisjoint(words) for one, other in self._pairs
        )
