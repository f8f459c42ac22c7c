"""A query for a keyword engine. Repeating a word is the one way to weigh it that needs no operator."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain

from qa_front.hints.function_words import PUNCTUATION, word_set
from qa_front.hints.keywords import Keywords
from qa_front.lexicon import words as lexicon
from qa_front.lexicon.memo import memoized

# Engines may index "node.js", "1,000", "C#" and "C++" whole.
_PLAIN_WORD = re.compile(r"\w+(?:[.']\w+|(?<=\d),\d+)*(?:(?<=[^\W\d])(?:\+\+?|#)(?![\w+#]))?")
_SYMBOL = re.compile(r"[!#-&(-/:-@\[\]^`{-~]+")  # ASCII's marks, but for quotes and the backslash
_OPERATORS = frozenset({"AND", "OR", "NOT", "NEAR"})
# How often a word is written. These were chosen by nDCG@10 on conversations and on SQuAD together.
_WEAK, _PLAIN, _TOPICAL = 1, 2, 3
_COMMONEST = 300  # a rank in the lexicon


class QueryMaker:
    def __init__(self, word_lists: Mapping[str, Sequence[str]]) -> None:
        self._weak = word_set(word_lists, "weak_query_words")
        self._weighed = memoized(self._weigh)

    def make(self, keywords: Keywords, typed: Mapping[str, str]) -> str:
        """`typed` gives the words that a rule has respelled."""
        spellings = zip(keywords.words, keywords.meant, map(typed.get, keywords.words), strict=True)
        weighted = list(chain.from_iterable(map(self._weighed, spellings)))
        words, weights = zip(*weighted, strict=True) if weighted else ((), ())
        if len(set(weights)) < 2:
            return " ".join(words)
        return " ".join([word for written in range(max(weights)) for word, weight in weighted if weight > written])

    def _weigh(self, spelled: tuple[str, str, str | None]) -> tuple[tuple[str, int], ...]:
        word, meant, typed = spelled
        lower = word.lower()
        is_common = 0 < lexicon.english().rank(lower) <= _COMMONEST
        weight = _WEAK if lower in self._weak else _PLAIN if is_common else _TOPICAL
        plain = _without_operators(word)
        weighed = ((plain, weight),) if plain else ()
        other = meant if meant != lower else typed  # documents may have either spelling
        return (*weighed, (other, _WEAK)) if other and (other := _without_operators(other)) else weighed


def _without_operators(term: str) -> str:
    """A term that is all marks, such as ->>, goes in double quotes, within which engines take it for text."""
    if term.isalnum() and term not in _OPERATORS:
        return term
    if words := _PLAIN_WORD.findall(term):
        return " ".join([word.lower() if word in _OPERATORS else word for word in words])
    return f'"{term}"' if _SYMBOL.fullmatch(term) and term not in PUNCTUATION else ""
