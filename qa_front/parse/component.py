"""Our network as a component of a spaCy pipeline. Its annotations follow those of spaCy's English models."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, groupby, pairwise
from operator import attrgetter
from typing import Any, cast

import numpy as np
from spacy import attrs
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc
from spacy.util import minibatch

from qa_front.lexicon import wordnet
from qa_front.lexicon.memo import memoized
from qa_front.parse import Parse
from qa_front.parse.columns import Columns, namer, without_closing
from qa_front.parse.network import MAX_WORDS, shipped_network
from qa_front.rules.source import built_in_word_lists
from qa_front.text.normalization import normalize

_UNIVERSAL_TAGS = {
    "NOUN": "NN NNS", "PROPN": "NNP NNPS", "VERB": "VB VBD VBG VBN VBP VBZ", "AUX": "MD", "ADJ": "JJ JJR JJS AFX",
    "ADV": "RB RBR RBS", "PRON": "PRP PRP$ WP WP$ EX DT WDT", "DET": "PDT", "ADP": "IN RP", "CCONJ": "CC",
    "NUM": "CD", "PART": "TO POS", "INTJ": "UH", "SYM": "SYM $", "PUNCT": ". , : `` '' -LRB- -RRB- HYPH NFP",
    "SCONJ": "WRB", "SPACE": "_SP", "X": "ADD FW LS XX",
}  # fmt: skip
POS_OF_TAG = {tag: pos for pos, tags in _UNIVERSAL_TAGS.items() for tag in tags.split()}
_ANNOTATIONS = [attrs.TAG, attrs.DEP, attrs.ENT_TYPE, attrs.ENT_IOB, attrs.HEAD, attrs.LEMMA, attrs.POS]
_INSIDE, _OUTSIDE, _BEGINS = 1, 2, 3  # spaCy's codes for ENT_IOB
_plain = memoized(normalize)


class ParserComponent:
    """Gives tags, dependencies and entities, within the sentences that an earlier component has marked.

    Args:
        cased: Otherwise it reads each token's norm, so that neither case nor a typo can change a parse.
        lemmas: Whether it gives lemmas and universal parts of speech too.
    """

    def __init__(self, *, cased: bool, lemmas: bool) -> None:
        self._cased = cased
        self._gives_lemmas = lemmas
        self._exceptions = dict(pair.split() for pair in built_in_word_lists("tokens")["lemma_exceptions"])

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for vocab, alike in groupby(docs, attrgetter("vocab")):
            for batch in minibatch(alike, batch_size):
                columns = Columns.of(batch, [attrs.ORTH if self._cased else attrs.NORM])
                words = list(map(namer(vocab.strings), columns.values[0]))
                self.annotate(batch, columns, words, memoized(vocab.strings.add))  # a memory zone may drop strings
                yield from batch

    def annotate(self, docs: Sequence[Doc], columns: Columns, words: list[str], code: Callable[[str], int]) -> None:
        """The Docs share a vocabulary, which `code` adds a string to, and `words` are all their tokens."""
        if not words:
            return
        words = list(map(_plain, words)) if self._cased else words
        # A run-on sentence is cut up from its end, which is where it tends to ask.
        pieces = [
            words[max(start, cut - MAX_WORDS) : cut]
            for start, end in columns.sentences()
            for cut in reversed(range(end, start, -MAX_WORDS))
        ]
        parses = map(_covering, pieces, shipped_network().parse(list(map(_shown, pieces))))
        table = np.array(self._columns(list(parses), code), np.uint64).T
        written = _ANNOTATIONS[: table.shape[1]]
        for doc, (start, end) in zip(docs, pairwise(columns.docs), strict=True):
            doc.from_array(written, cast("Any", table[start:end]))

    def _columns(self, parses: Sequence[Parse], code: Callable[[str], int]) -> list[list[int]]:
        words, tags, _, deps, entities = (list(chain.from_iterable(field)) for field in zip(*parses, strict=True))
        before = chain.from_iterable([("O", *parse.entities[:-1]) for parse in parses])
        columns = [
            list(map(code, tags)),
            list(map(code, deps)),
            [0 if entity == "O" else code(entity[2:]) for entity in entities],
            list(map(_iob, before, entities)),
            [(head - i) % 2**64 for parse in parses for i, head in enumerate(parse.heads)],
        ]
        if self._gives_lemmas:
            lemmas = list(map(self._lemma, words, tags))
            columns += list(map(code, lemmas)), list(map(_pos, tags, deps, lemmas))
        return columns

    def _lemma(self, word: str, tag: str) -> str:
        if tag.startswith("NNP") or tag == "POS":
            return word
        return self._exceptions.get(word.lower()) or _lemma(word.lower(), tag)


def _shown(words: list[str]) -> list[str]:
    return list(filter(str.strip, words[: without_closing(words, 0, len(words))]))


def _covering(words: list[str], parse: Parse) -> Parse:
    """The parse, with the spaces and closing marks put back as dependents of the root."""
    if len(parse.words) == len(words):
        return parse
    places = [i for i, word in enumerate(words) if word.strip()][: len(parse.words)]
    root = places[parse.deps.index("ROOT")] if places else 0
    tags = ["." if word.strip() else "_SP" for word in words]
    deps = ["punct" if word.strip() else "dep" for word in words]
    heads, entities, deps[root] = [root] * len(words), ["O"] * len(words), "ROOT"
    for i, _, tag, head, dep, entity in zip(places, *parse, strict=True):
        tags[i], heads[i], deps[i], entities[i] = tag, places[head], dep, entity
    return Parse(words, tags, heads, deps, entities)


@cache
def _iob(previous: str, entity: str) -> int:
    """Each word's mark is chosen alone, so an entity may open with I in place of B."""
    return _OUTSIDE if entity == "O" else _INSIDE if entity[0] == "I" and previous[1:] == entity[1:] else _BEGINS


@lru_cache(maxsize=20_000)
def _lemma(lower: str, tag: str) -> str:
    if tag == "NNS":
        return wordnet.english().lemma(lower, plural=True) or lower
    return wordnet.english().verb_lemma(lower) if tag.startswith("VB") and tag != "VB" else lower


def _pos(tag: str, dep: str, lemma: str) -> int:
    pos = POS_OF_TAG[tag]
    if pos == "VERB" and (lemma == "be" or dep.startswith("aux")):
        pos = "AUX"
    elif dep == "det" and pos == "PRON":
        pos = "DET"
    elif dep == "mark" and pos == "ADP":
        pos = "SCONJ"
    elif lemma == "not":
        pos = "PART"
    return int(POS_IDS[pos])
