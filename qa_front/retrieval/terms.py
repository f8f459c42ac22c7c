"""The stems that are searched for, and how many of a question's a text has."""

import math
import re
import threading
from collections.abc import Container, Iterable
from functools import cache, lru_cache

import Stemmer
from bm25s.stopwords import STOPWORDS_EN

from qa_front.lexicon import words as lexicon
from qa_front.rules.source import built_in_word_lists
from qa_front.text.normalization import normalize
from qa_front.text.spelling import without_typos

_STOP_WORDS = frozenset(STOPWORDS_EN) - {"no", "not"} | {"s", "was", "were", "do", "does", "did"}
_WORD = re.compile(r"\w+")
# A word weighs the logarithm of its rank in the lexicon over this one, so that weights do not depend on the documents.
_WEIGHTLESS_RANK = 55
_UNKNOWN_RANK = 100_000
_LEAST_WEIGHT = 0.5
_ENOUGH_WEIGHT = 39.0  # about six rare words: a long message is not held to all of its own
_stemmer, _stemmer_lock = Stemmer.Stemmer("english"), threading.Lock()


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


def terms_of(text: str) -> list[str]:
    return list(map(stem, _words_of(text)))


def coverage(keywords: Iterable[str], terms: Container[str]) -> float:
    """The share of the keywords that are among the terms, as typed or as meant. Rare words count most."""
    words = list(dict.fromkeys(_words_of(" ".join(keywords))))
    found = total = 0.0
    for typed, meant in zip(words, without_typos(words), strict=True):
        rank = lexicon.english().rank(typed) or _UNKNOWN_RANK
        weight = _LEAST_WEIGHT if typed in weak_words() else max(math.log(rank / _WEIGHTLESS_RANK), _LEAST_WEIGHT)
        found += weight * (stem(typed) in terms or stem(meant) in terms)
        total += weight
    return min(1.0, found / min(total, _ENOUGH_WEIGHT)) if total else 0.0


@cache
def weak_words() -> frozenset[str]:
    lists = built_in_word_lists("hints")
    return frozenset([*lists["weak_query_words"], *lists["stop_words"]])


def _words_of(text: str) -> list[str]:
    return [word for word in _WORD.findall(normalize(text).lower()) if word not in _STOP_WORDS]
