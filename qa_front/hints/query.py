"""A query for a keyword engine. Repeating a word is the one way to weigh it that needs no operator."""

import re
from collections.abc import Mapping, Sequence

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
        self._ranks = lexicon.english().ranks

    def make(self, terms: Sequence[Term], typed: Mapping[str, str]) -> str:
        """`typed` gives the words that a rule has respelled."""
        weighted: list[tuple[str, int]] = []
        for word, meant in terms:
            lower = word.lower()
            weighted.append((word, self._weight(lower)))
            # Documents may have either spelling.
            if other := meant if meant != lower else typed.get(word):
                weighted.append((other, _WEAK))
        weighted = [(plain, weight) for word, weight in weighted if (plain := _without_operators(word))]
        weights = {weight for _, weight in weighted}
        rounds = range(max(weights) if len(weights) > 1 else 1)
        return " ".join([word for written in rounds for word, weight in weighted if weight > written])

    def _weight(self, lower: str) -> int:
        if lower in self._weak:
            return _WEAK
        return _PLAIN if 0 < self._ranks.get(lower, 0) <= _COMMONEST else _TOPICAL


def _without_operators(term: str) -> str:
    """A term that is all marks, such as ->>, goes in double quotes, within which engines take it for text."""
    if words := _PLAIN_WORD.findall(term):
        return " ".join([word.lower() if word in _OPERATORS else word for word in words])
    return f'"{term}"' if _SYMBOL.fullmatch(term) and term not in PUNCTUATION else ""
