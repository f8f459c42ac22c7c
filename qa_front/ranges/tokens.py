"""A sentence as the grammar reads it: "£40-55k" is five tokens, each with the word lists that it belongs to."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from typing import NamedTuple

from qa_front.parse import Sentence
from qa_front.ranges.vocabulary import TOKEN, Vocabulary

_PADDING = 8  # empty tokens, so that the grammar may look past either end
_MOST_DIGITS = 24


class Token(NamedTuple):
    typed: str
    kind: str | None  # "date", "number" or None
    start: int
    end: int
    word: int  # which word of the parse holds it
    glued: bool  # no space comes before it


class Unclear(Exception):
    """A phrase that is only partly understood. No part of it, up to the token `end`, may give a range."""

    def __init__(self, end: int) -> None:
        self.end = end


class Tokens:
    def __init__(self, sentence: Sentence, vocabulary: Vocabulary) -> None:
        self.sentence = sentence
        self._values = vocabulary.values
        self._tokens: list[Token] = []
        self.words: list[str] = []  # in lower case, and with typos mended
        end = -1
        for match in TOKEN.finditer(sentence.text):
            typed, word = match[0], max(0, bisect_right(sentence.offsets, match.start()) - 1)
            kind = match.lastgroup if len(typed) <= _MOST_DIGITS else None
            self._tokens.append(Token(typed, kind, match.start(), match.end(), word, match.start() == end))
            is_mendable = typed == sentence.words[word] and typed.lower() not in vocabulary.phrases
            self.words.append(sentence.parse.words[word] if is_mendable else typed.lower())
            end = match.end()
        self.count = len(self.words)
        self._tokens += [Token("", None, end, end, -1, False)] * _PADDING
        self.words += [""] * _PADDING
        self._ends: list[dict[str, int]] = [{} for _ in self.words]  # of the longest phrase that starts here
        self._starts: list[dict[str, int]] = [{} for _ in self.words]  # of the longest that ends here
        self._places: dict[str, list[int]] = {}  # where the phrases of each list start
        for at in range(self.count):
            for rest, names in vocabulary.phrases.get(self.words[at], {}).items():
                end = at + 1 + len(rest)
                if not rest or tuple(self.words[at + 1 : end]) == rest:
                    for name in names:
                        self._ends[at][name] = end
                        self._starts[end].setdefault(name, at)
                        self._places.setdefault(name, []).append(at)

    def __getitem__(self, at: int) -> Token:
        return self._tokens[at]

    def text(self, start: int, end: int) -> str:
        return self.sentence.text[self[start].start : self[end - 1].end]

    def tag(self, at: int) -> str:
        return self.sentence.parse.tags[self[at].word] if self.words[at][:1].isalnum() else ""

    def match(self, at: int, *lists: str) -> int:
        """The end of the longest phrase of these lists that starts here, or 0."""
        ends = self._ends[at]
        return max([ends.get(name, 0) for name in lists]) if ends else 0

    def which(self, at: int, *lists: str) -> tuple[str | None, int]:
        """The list with the longest phrase here, and where that ends."""
        end = self.match(at, *lists)
        return (next(name for name in lists if self._ends[at].get(name) == end), end) if end else (None, at)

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
        places = filter(None, map(self._places.get, lists))
        return any(bisect_left(starts, start) < bisect_left(starts, end) for starts in places)

    def mentions(self, *lists: str) -> bool:
        return not self._places.keys().isdisjoint(lists)

    def is_known(self, at: int) -> bool:
        return bool(self._ends[at] or self[at].kind)

    def is_numeral(self, at: int) -> bool:
        return bool(self[at].kind or self.match(at, "cardinals"))

    def is_capitalised(self, at: int) -> bool:
        return self[at].typed.istitle()

    def integer(self, at: int) -> int | None:
        return int(self.words[at]) if self[at].kind and self.words[at].isdecimal() else None
