"""Words as they were meant: the spellings that rules list, and slips of one key."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cache
from itertools import filterfalse, islice

import regex
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from qa_front.lexicon import wordnet
from qa_front.lexicon import words as lexicon
from qa_front.text.normalization import normalize

_WORD = re.compile(r"\w+|\S")
_LONGEST_WORD = 20
# Ranks in the lexicon. They were set by reading what they correct in the training messages.
_COMMON = 12_000  # a word up to here is taken as meant
_VERY_COMMON = 400  # a rarer word is a slip only if swapping two letters gives one of these: "hte", "fo"
_UNSWAPPED = {2: _VERY_COMMON, 3: 1_500, 4: _COMMON}  # by length: short unknown words are mostly acronyms
_SHORTEST_GUESS = 5  # a shorter word is one edit from too many others, so it is only unswapped


class Speller:
    """Replaces whole words or phrases, whatever their case."""

    def __init__(self, spellings: Mapping[str, str]) -> None:
        self._spellings = {normalize(typed).lower(): meant for typed, meant in spellings.items()}
        self._first_words = {_WORD.findall(typed)[0] for typed in self._spellings}
        self._pattern = regex.compile(
            r"(?<![\w'./-])\L<typed>(?![\w-]|[./]\w)", regex.IGNORECASE, typed=list(self._spellings)
        )

    def respell(self, text: str) -> tuple[str, dict[str, str]]:
        """The text as meant, and how each replacement was typed."""
        typed: dict[str, str] = {}
        chunks = text.lower().split()
        if self._first_words.isdisjoint(chunks + _WORD.findall(" ".join(filterfalse(str.isalpha, chunks)))):
            return text, typed

        def replace(match: regex.Match[str]) -> str:
            meant = self._spellings.get(match[0].lower(), match[0])
            meant = meant.upper() if text.isupper() else meant
            typed[meant] = match[0]
            return meant

        return self._pattern.sub(replace, text), typed


def without_typos(words: Sequence[str]) -> Sequence[str]:
    """Lower-case words with their slips mended."""
    return words if is_jargon(words) else list(map(as_meant, words))


def is_jargon(words: Sequence[str]) -> bool:
    """Where most of these lower-case words are unknown, they are no slips, but jargon or another language."""
    odd = sum(not 0 < lexicon.english().rank(word) <= _COMMON for word in words if word.isalpha())
    return odd > 1 and 2 * odd > len(words)


def as_meant(typed: str, not_typos: Container[str] = ()) -> str:
    """In lower case."""
    word = typed.lower()
    ranks = lexicon.english().ranks
    rank = ranks.get(word, 0)
    if 0 < rank <= _COMMON or word in not_typos or len(word) > _LONGEST_WORD or not (word.isascii() and word.isalpha()):
        return word
    if rank or wordnet.english().knows(word):
        return _very_common_by_slip().get(word, word)
    swapped = min(filter(ranks.__contains__, _swaps(word)), key=ranks.__getitem__, default=None)
    if len(word) < _SHORTEST_GUESS:
        return swapped if swapped and ranks[swapped] <= _UNSWAPPED[len(word)] else word
    if swapped:
        return swapped
    candidates = _common_words().get((word[0], len(word)), [])
    nearest = process.extractOne(word, candidates, scorer=Levenshtein.distance, score_cutoff=1)
    return nearest[0] if nearest else word


def _swaps(word: str) -> Iterator[str]:
    return (word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(len(word) - 1))


@cache
def _very_common_by_slip() -> dict[str, str]:
    commonest_last = reversed(list(islice(lexicon.english().ranks, _VERY_COMMON)))
    return {slip: word for word in commonest_last for slip in _swaps(word)}


@cache
def _common_words() -> dict[tuple[str, int], list[str]]:
    """By first letter, which is seldom the wrong one, and length: those that may be one edit away, commonest first."""
    words = defaultdict(list)
    for word in filter(str.isalpha, islice(lexicon.english().ranks, _COMMON)):
        for length in range(len(word) - 1, len(word) + 2):
            words[word[0], length].append(word)
    return dict(words)
