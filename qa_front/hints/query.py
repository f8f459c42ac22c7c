"""A query for a keyword engine. Repeating a word is the one way to weigh it that needs no operator."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from qa_front.hints.function_words import PUNCTUATION, word_set
from qa_front.hints.keywords import Term
from qa_front.lexicon import words as lexicon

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
        self._weighed = lru_cache(maxsize=20_000)(self._weigh)

    def make(self, terms: Sequence[Term], typed: Mapping[str, str]) -> str:
        """`typed` gives the words that a rule has respelled."""
        weighted = [pair for word, meant in terms for pair in self._weighed(word, meant, typed.get(word))]
        words, weights = zip(*weighted, strict=True) if weighted else ((), ())
        if len(set(weights)) < 2:
            return " ".join(words)
        return " ".join([word for written in range(max(weights)) for word, weight in weighted if weight > written])

    def _weigh(self, word: str, meant: str, typed: str | None) -> tuple[tuple[str, int], ...]:
        lower = word.lower()
        is_common = 0 < lexicon.english().rank(lower) <= _COMMONEST
        weight = _WEAK if lower in self._weak else _PLAIN if is_common else _TOPICAL
        # Documents may have either spelling.
        spellings = (word, weight), (meant if meant != lower else typed or "", _WEAK)
        return tuple([(plain, weight) for spelling, weight in spellings if (plain := _without_operators(spelling))])


def _without_operators(term: str) -> str:
    """A term that is all marks, such as ->>, goes in double quotes, within which engines take it for text."""
    if not term or (term.isalnum() and term not in _OPERATORS):
        return term
    if words := _PLAIN_WORD.findall(term):
        return " ".join([word.lower() if word in _OPERATORS else word for word in words])
    return f'"{term}"' if _SYMBOL.fullmatch(term) and term not in PUNCTUATION else ""
