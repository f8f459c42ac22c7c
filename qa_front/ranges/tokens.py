"""A sentence as the grammar reads it: "£40-55k" is five tokens, each with the word lists that it belongs to."""

from bisect import bisect_right
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from qa_front.parse import Sentence
from qa_front.ranges.vocabulary import TOKEN, Vocabulary

_PADDING = 8  # empty tokens, so that the grammar may look past either end
_MOST_DIGITS = 24


@dataclass(slots=True)
class Token:
    typed: str
    kind: str | None  # "date", "number" or None
    start: int
    word: int  # which word of the parse holds it
    glued: bool  # no space comes before it


_BEYOND = [Token("", None, 0, -1, False)] * _PADDING
_NO_PHRASES: dict[str, int] = {}


class Unclear(Exception):
    """A phrase that is only partly understood. No part of it, up to the token `end`, may give a range."""

    def __init__(self, end: int) -> None:
        self.end = end


class Tokens(list[Token]):
    def __init__(self, sentence: Sentence, vocabulary: Vocabulary) -> None:
        self.sentence = sentence
        self._values = vocabulary.values
        self.words: list[str] = []  # in lower case, and with typos mended
        end, offsets, mended = -1, sentence.offsets, sentence.parse.words
        for match in TOKEN.finditer(sentence.text):
            typed, start = match[0], match.start()
            word, lower = bisect_right(offsets, start, 1) - 1, typed.lower()
            self.append(
                Token(typed, match.lastgroup if len(typed) <= _MOST_DIGITS else None, start, word, start == end)
            )
            is_mended = lower != mended[word] and typed == sentence.words[word] and lower not in vocabulary.phrases
            self.words.append(mended[word] if is_mended else lower)
            end = match.end()
        self.length = len(self)
        self += _BEYOND
        self.words += [""] * _PADDING
        # For each token and list: the length of the longest phrase that starts there, and of the one that ends.
        self._ahead, self._behind = ahead, behind = [_NO_PHRASES] * len(self), [_NO_PHRASES] * len(self)
        for at, node in enumerate(map(vocabulary.phrases.get, self.words)):
            end = at + 1
            while node:
                lists, following = node
                ahead[at] = ahead[at] | lists if ahead[at] else lists
                behind[end] = lists | behind[end] if behind[end] else lists
                node, end = following.get(self.words[end]), end + 1

    @cached_property
    def _lists(self) -> set[str]:
        return set().union(*self._ahead)

    def text(self, start: int, end: int) -> str:
        return self.sentence.text[self[start].start : self[end - 1].start + len(self[end - 1].typed)]

    def tag(self, at: int) -> str:
        return self.sentence.parse.tags[self[at].word] if self.words[at][:1].isalnum() else ""

    def match(self, at: int, *lists: str) -> int:
        """The end of the longest phrase of these lists that starts here, or 0."""
        lengths, longest = self._ahead[at], 0
        for name in lists:
            if name in lengths and lengths[name] > longest:
                longest = lengths[name]
        return longest and at + longest

    def which(self, at: int, *lists: str) -> tuple[str | None, int]:
        """The list with the longest phrase here, and where that ends."""
        lengths, found, longest = self._ahead[at], None, 0
        for name in lists:
            if name in lengths and lengths[name] > longest:
                found, longest = name, lengths[name]
        return found, at + longest

    def opens(self, at: int, lists: frozenset[str]) -> bool:
        """Whether digits, or a phrase of these lists, start here."""
        return self[at].kind is not None or not lists.isdisjoint(self._ahead[at])

    def value(self, at: int, table: str) -> tuple[Fraction, int] | None:
        length = self._ahead[at].get(table)
        return (self._values[table][tuple(self.words[at : at + length])], at + length) if length else None

    def skip(self, at: int, *words: str) -> int:
        return at + (self.words[at] in words)

    def follows(self, at: int, *lists: str) -> bool:
        """Whether a phrase of these lists ends just before this token."""
        return not self._behind[at].keys().isdisjoint(lists)

    def back(self, at: int, *lists: str) -> int:
        """The start of the longest phrase of these lists that ends just before this token, or else this token."""
        return at - max([self._behind[at].get(name, 0) for name in lists])

    def holds(self, start: int, end: int, *lists: str) -> bool:
        """Whether a phrase of these lists starts in this stretch."""
        stretch = self._ahead[max(0, start) : max(0, end)]
        return not set().union(*stretch).isdisjoint(lists)

    def mentions(self, *lists: str) -> bool:
        return not self._lists.isdisjoint(lists)

    def is_numeral(self, at: int) -> bool:
        return bool(self[at].kind or self.match(at, "range_cardinals"))

    def is_article(self, at: int) -> bool:
        return "indefinite_articles" in self._ahead[at]

    def is_capitalised(self, at: int) -> bool:
        return self[at].typed.istitle()

    def integer(self, at: int) -> int:
        """0 for any other token."""
        return int(self.words[at]) if self[at].kind and self.words[at].isdecimal() else 0
