"""WordNet's lemmas, and the senses and hypernyms of its nouns."""

import gzip
import json
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

import numpy as np

from qa_front import shipped
from qa_front.lexicon import words as lexicon

_PLURAL_ENDINGS = (("s", ""), ("ies", "y"), ("es", ""), ("men", "man"), ("ves", "f"))
_VERB_ENDINGS = (("ies", "y"), ("s", ""), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""))
_LONGEST_COMPOUND = 3
_IN_COMMON_USE = 15_000  # a rank in the lexicon
_COMMON_SENSES = 3  # rarer senses make almost any noun a kind of almost anything


class WordNet:
    def __init__(self) -> None:
        table = json.loads(gzip.decompress((shipped.DATA / "wordnet.json.gz").read_bytes()))
        # Arrays, as the garbage collector would walk a list on each of its rounds.
        self._synsets, self._parents = np.array(table["synsets"], object), np.array(table["parents"], object)
        self._senses: dict[str, str] = dict(zip(table["lemmas"], table["senses"], strict=True))
        self._irregular: dict[str, str] = table["irregular_nouns"]
        self.verbs = frozenset(table["verbs"])
        self.irregular_verbs: dict[str, str] = table["irregular_verbs"]
        self._above = lru_cache(maxsize=20_000)(self._synset_and_above)
        self.kinds = lru_cache(maxsize=10_000)(self._kinds)

    def lemma(self, noun: str, *, plural: bool = False) -> str | None:
        """The form under which WordNet lists a lower-case noun. `plural` tells "glasses" from "glass"."""
        if not plural and noun in self._senses:
            return noun
        if self._irregular.get(noun) in self._senses:
            return self._irregular[noun]
        if noun.endswith(("s", "men")):
            stems = [noun.removesuffix(ending) + base for ending, base in _PLURAL_ENDINGS if noun.endswith(ending)]
            if singular := _likeliest(filter(self._senses.__contains__, stems)):
                return singular
        return noun if noun in self._senses else None

    def knows(self, word: str) -> bool:
        """Whether it is a form of a noun or a verb."""
        return self.lemma(word) is not None or self.verb_lemma(word) in self.verbs

    def verb_lemma(self, verb: str) -> str:
        stems = (verb.removesuffix(ending) + base for ending, base in _VERB_ENDINGS if verb.endswith(ending))
        return self.irregular_verbs.get(verb) or _likeliest(filter(self.verbs.__contains__, stems)) or verb

    def compound(self, words: Sequence[str], last: int, *, plural: bool = False) -> str | None:
        """The longest lemma that ends at `words[last]`: "prime_minister" before "minister"."""
        for first in range(max(0, last + 1 - _LONGEST_COMPOUND), last + 1):
            if lemma := self.lemma("_".join(words[first : last + 1]), plural=plural):
                return lemma
        return self.lemma(words[last].rpartition("-")[2], plural=plural)

    def senses(self, lemma: str) -> list[str]:
        """The lemma's synsets, commonest first."""
        return [self._synsets[int(number)] for number in self._senses.get(lemma, "").split()]

    def _kinds(self, lemma: str) -> frozenset[str]:
        """The lemma's common senses, and all that lie above them."""
        return frozenset(synset for sense in range(_COMMON_SENSES) for synset in self.hypernyms(lemma, sense))

    def hypernyms(self, lemma: str, sense: int = 0) -> tuple[str, ...]:
        """One of the lemma's synsets and all that lie above it, nearest first."""
        numbers = self._senses.get(lemma, "").split(" ", sense + 1)
        return self._above(numbers[sense]) if sense < len(numbers) and numbers[sense] else ()

    def _synset_and_above(self, synset: str) -> tuple[str, ...]:
        found = [synset]
        for number in found:
            parents = self._parents[int(number)].split()
            if len(found) == len(parents) == 1:  # most have one parent, whose own are known by now
                return (self._synsets[int(synset)], *self._above(parents[0]))
            found += [parent for parent in parents if parent not in found]
        return tuple([self._synsets[int(number)] for number in found])


def _likeliest(lemmas: Iterable[str]) -> str | None:
    """The first that is in common use: "planes" is a form of "plane", but "crosses" is none of "crosse"."""
    return min(lemmas, key=lambda lemma: not 0 < lexicon.english().rank(lemma) <= _IN_COMMON_USE, default=None)


@cache
def english() -> WordNet:
    return WordNet()
