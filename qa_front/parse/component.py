"""Our network as a component of a spaCy pipeline. Its annotations follow those of spaCy's English models."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

import numpy as np
from spacy import attrs
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc, Token
from spacy.util import minibatch

from qa_front.lexicon import wordnet
from qa_front.parse import Parse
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
_FIELDS = [attrs.TAG, attrs.POS, attrs.LEMMA, attrs.DEP, attrs.ENT_TYPE, attrs.ENT_IOB, attrs.HEAD]
_INSIDE, _OUTSIDE, _BEGINS = 1, 2, 3  # spaCy's codes for ENT_IOB
_plain = lru_cache(maxsize=20_000)(normalize)


def is_closing(text: str) -> bool:
    """Whether a token only ends its sentence. The network never sees these, so they cannot change a parse."""
    return not text.strip("?!.\n ")


class ParserComponent:
    """Gives tags, lemmas, dependencies and entities, within the sentences that an earlier component has marked.

    Unless it is `cased`, it reads each token's norm, so that neither case nor a typo can change a parse.
    """

    def __init__(self, *, cased: bool) -> None:
        self._cased = cased
        pairs = built_in_word_lists("tokens")["lemma_exceptions"]
        self._lemmas = dict(pair.split() for pair in pairs)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            pieces = [list(self._pieces(doc)) for doc in batch]
            shown = [_shown(words) for piece in pieces for words in piece]
            parses = iter(shipped_network().parse(shown))
            for doc, piece in zip(batch, pieces, strict=True):
                rows = [value for words in piece for value in self._annotations(doc, words, next(parses))]
                yield doc.from_array(_FIELDS, np.array(rows, np.uint64).reshape(-1, len(_FIELDS))) if rows else doc

    def _pieces(self, doc: Doc) -> Iterator[list[str]]:
        """The words of each sentence. A run-on one is cut up, from its end, which is where it tends to ask."""
        tokens: list[Token] = list(doc)
        words = [_plain(token.text) for token in tokens] if self._cased else [token.norm_ for token in tokens]
        starts = [0, *(token.i for token in tokens[1:] if token.is_sent_start), len(tokens)]
        for start, end in pairwise(starts):
            cuts = [start, *reversed(range(end - MAX_WORDS, start, -MAX_WORDS)), end]
            yield from (words[low:high] for low, high in pairwise(cuts) if low < high)

    def _annotations(self, doc: Doc, words: list[str], parse: Parse) -> list[int]:
        """The values of _FIELDS for each word, one after another."""
        add = doc.vocab.strings.add
        places = [i for i, word in enumerate(words) if word.strip()][: len(parse.words)]
        root = places[parse.deps.index("ROOT")] if places else 0
        parsed = dict(zip(places, zip(parse.tags, parse.heads, parse.deps, parse.entities, strict=True), strict=True))
        values: list[int] = []
        previous = "O"
        for i, word in enumerate(words):
            if found := parsed.get(i):
                tag, head, dep, entity = found
                head = places[head]
            else:
                tag, dep = (".", "punct") if word.strip() else ("_SP", "dep")
                head, entity, dep = root, "O", "ROOT" if i == root else dep
            lemma = self._lemma(word, tag)
            # Each word's mark is chosen alone, so an entity may open with I in place of B.
            iob = _OUTSIDE if entity == "O" else _INSIDE if entity[0] == "I" and previous[1:] == entity[1:] else _BEGINS
            previous = entity
            values += add(tag), _pos(tag, dep, lemma), add(lemma), add(dep), add(entity[2:]), iob, (head - i) % 2**64
        return values

    def _lemma(self, word: str, tag: str) -> str:
        if tag.startswith("NNP") or tag == "POS":
            return word
        return self._lemmas.get(word.lower()) or _lemma(word.lower(), tag)


def _shown(words: list[str]) -> list[str]:
    end = len(words)
    while end and is_closing(words[end - 1]):
        end -= 1
    return [word for word in words[:end] if word.strip()]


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
