"""A sentence as the grammar reads it: "£40-55k" is five tokens, each with the word lists that it belongs to."""

from bisect import bisect_right
from dataclasses import dataclass
from fractions import Fraction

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
        # For each token and list: the end of the longest phrase that starts there, and the start of the one that ends.
        self._ends, self._starts = [_NO_PHRASES] * len(self), [_NO_PHRASES] * len(self)
        for at, first in enumerate(self.words):
            node, end = vocabulary.phrases.get(first), at + 1
            while node:
                if node.lists:
                    self._ends[at] = self._ends[at] | dict.fromkeys(node.lists, end)
                    self._starts[end] = dict.fromkeys(node.lists, at) | self._starts[end]
                node, end = node.following.get(self.words[end]), end + 1
        self._lists = set().union(*self._ends)

    def text(self, start: int, end: int) -> str:
        return self.sentence.text[self[start].start : self[end - 1].start + len(self[end - 1].typed)]

    def tag(self, at: int) -> str:
        return self.sentence.parse.tags[self[at].word] if self.words[at][:1].isalnum() else ""

    def match(self, at: int, *lists: str) -> int:
        """The end of the longest phrase of these lists that starts here, or 0."""
        ends, longest = self._ends[at], 0
        for name in lists:
            if name in ends and ends[name] > longest:
                longest = ends[name]
        return longest

    def which(self, at: int, *lists: str) -> tuple[str | None, int]:
        """The list with the longest phrase here, and where that ends."""
        ends, found, longest = self._ends[at], None, at
        for name in lists:
            if name in ends and ends[name] > longest:
                found, longest = name, ends[name]
        return found, longest

    def opens(self, at: int, lists: frozenset[str]) -> bool:
        """Whether digits, or a phrase of these lists, start here."""
        return self[at].kind is not None or not lists.isdisjoint(self._ends[at])

    def value(self, at: int, table: str) -> tuple[Fraction, int] | None:
        end = self._ends[at].get(table)
        return (self._values[table][tuple(self.words[at:end])], end) if end else None

    def skip(self, at: int, *words: str) -> int:
        return at + (self.words[at] in words)

    def follows(self, at: int, *lists: str) -> bool:
        """Whether a phrase of these lists ends just before this token."""
        return not self._starts[at].keys().isdisjoint(lists)

    def back(self, at: int, *lists: str) -> int:
        """The start of the longest phrase of these lists that ends just before this token, or else this token."""
        return min([self._starts[at].get(name, at) for name in lists])

    def holds(self, start: int, end: int, *lists: str) -> bool:
        """Whether a phrase of these lists starts in this stretch."""
        stretch = self._ends[max(0, start) : max(0, end)]
        return self.mentions(*lists) and not set().union(*stretch).isdisjoint(lists)

    def mentions(self, *lists: str) -> bool:
        return not self._lists.isdisjoint(lists)

    def is_numeral(self, at: int) -> bool:
        return bool(self[at].kind or self.match(at, "range_cardinals"))

    def is_article(self, at: int) -> bool:
        return "indefinite_articles" in self._ends[at]

    def is_capitalised(self, at: int) -> bool:
        return self[at].typed.istitle()

    def integer(self, at: int) -> int:
        """0 for any other token."""
        return int(self.words[at]) if self[at].kind and self.words[at].isdecimal() else 0
