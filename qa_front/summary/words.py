"""The words that tell a topic from the rest of the log."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from spacy.lang.en.stop_words import STOP_WORDS
from Stemmer import Stemmer

from qa_front.analysis import Analysis
from qa_front.summary.log import Sampled
from qa_front.text.normalization import normalize

_MOST_WORDS = 4
_LONGEST_WORD = 40  # longer ones are addresses and pasted code
_PHRASE_BONUS = 1.5  # "exchange rate" says more than "exchange", though it cannot be commoner


def term_shares(messages: Sequence[Sampled]) -> dict[str, float]:
    """The share of the messages that has each term."""
    counts: Counter[str] = Counter()
    for analysis, lines in messages:
        counts.update(dict.fromkeys(_terms(analysis), len(lines)))
    total = sum(len(lines) for _, lines in messages)
    return {term: count / total for term, count in counts.items()}


def telling_words(inside: Mapping[str, float], everywhere: Mapping[str, float]) -> list[str]:
    """Terms that are common in the topic and rarer outside it, with no stem twice."""

    def score(term: str) -> float:
        return inside[term] * math.log1p(inside[term] / everywhere[term]) * (_PHRASE_BONUS if " " in term else 1)

    stemmer = Stemmer("english")
    terms: list[str] = []
    stems: set[str] = set()
    for term in sorted(inside, key=score, reverse=True):
        if stems.isdisjoint(own := stemmer.stemWords(term.replace("-", " ").split())):
            terms.append(term)
            stems.update(own)
    return terms[:_MOST_WORDS]


def _terms(analysis: Analysis) -> list[str]:
    """Search terms, and pairs of them that stand together. "Up" and "not" tell something only in a pair: "top up"."""
    text = normalize(analysis.question).lower()
    words = [word.lower() for word in analysis.hints.keywords if len(word) <= _LONGEST_WORD and " " not in word]
    words = [word for word in words if any(map(str.isalpha, word))]
    pairs = [pair for pair in map(" ".join, pairwise(words)) if pair in text]
    return [word for word in words if word not in STOP_WORDS] + pairs
