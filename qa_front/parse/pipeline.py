"""Our network as a spaCy pipeline, and any spaCy pipeline as a parser for the analyzer."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch
from spacy.vocab import Vocab

from qa_front.errors import InputError
from qa_front.lexicon import wordnet
from qa_front.parse import Parse
from qa_front.parse.network import MAX_WORDS, shipped_network
from qa_front.text.normalization import normalize, words_with_spans

_UNIVERSAL_TAGS = {
    "NOUN": "NN NNS", "PROPN": "NNP NNPS", "VERB": "VB VBD VBG VBN VBP VBZ", "AUX": "MD", "ADJ": "JJ JJR JJS AFX",
    "ADV": "RB RBR RBS WRB", "PRON": "PRP PRP$ WP WP$ EX", "DET": "DT PDT WDT", "ADP": "IN RP", "CCONJ": "CC",
    "NUM": "CD", "PART": "TO POS", "INTJ": "UH", "SYM": "SYM $", "PUNCT": ". , : `` '' -LRB- -RRB- HYPH NFP",
}  # fmt: skip
_POS = {tag: pos for pos, tags in _UNIVERSAL_TAGS.items() for tag in tags.split()}


def load() -> Language:
    """The shipped pipeline: tags, dependencies, lemmas and entities, for questions and the texts that answer them."""
    nlp = spacy.blank("en", config={"nlp": {"tokenizer": {"@tokenizers": "qa_front.Tokenizer.v1"}}})
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("qa_front_parser")
    return nlp


class Tokenizer(spacy.util.DummyTokenizer):
    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        words = [text[start:end] for start, end in words_with_spans(text)[1]]
        words, spaces = spacy.util.get_words_and_spaces(words, text)
        return Doc(self.vocab, words, spaces)


class ParserComponent:
    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            pieces = [list(_pieces(doc)) for doc in batch]
            parses = iter(shipped_network().parse([words for piece in pieces for words in piece]))
            for doc, piece in zip(batch, pieces, strict=True):
                yield annotate(doc, list(islice(parses, len(piece))))


def _pieces(doc: Doc) -> Iterator[list[str]]:
    for sentence in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
        words = [normalize(token.text) or token.text for token in sentence]
        yield from (words[start : start + MAX_WORDS] for start in range(0, len(words), MAX_WORDS))


def annotate(doc: Doc, parses: Sequence[Parse]) -> Doc:
    """Writes the parses of consecutive pieces of a Doc into it."""
    fields: list[int | str] = ["TAG", "POS", "LEMMA", "HEAD", "DEP", "ENT_IOB", "ENT_TYPE"]
    return doc.from_array(fields, doc_of(doc.vocab, parses).to_array(fields))  # type: ignore[arg-type]


def doc_of(vocab: Vocab, parses: Sequence[Parse]) -> Doc:
    words, tags, deps, entities = (
        [value for parse in parses for value in getattr(parse, field)]
        for field in ("words", "tags", "deps", "entities")
    )
    heads: list[int] = []
    for parse in parses:
        heads += [len(heads) + head for head in parse.heads]
    return Doc(
        vocab,
        words,
        tags=tags,
        pos=[
            "AUX" if dep.startswith("aux") and tag != "TO" else _POS.get(tag, "X")
            for tag, dep in zip(tags, deps, strict=True)
        ],
        lemmas=list(map(_lemma, words, tags)),
        heads=heads,
        deps=deps,
        ents=_well_formed(entities),
    )


def _well_formed(entities: Sequence[str]) -> list[str]:
    """Each word's mark is chosen alone, so an entity may open with I in place of B."""
    pairs = zip(["O", *entities], entities, strict=False)
    return [f"B{mark[1:]}" if mark[0] == "I" and before[1:] != mark[1:] else mark for before, mark in pairs]


def _lemma(word: str, tag: str) -> str:
    lower = word.lower()
    if tag in ("NNS", "NNPS"):
        return wordnet.english().lemma(lower, plural=True) or lower
    return wordnet.english().verb_lemma(lower) if tag.startswith("VB") and tag != "VB" else lower


class SpacyParser:
    """Parses our words with the user's own pipeline."""

    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        self._lock = threading.Lock()  # a memory zone cannot be shared between threads
        if not isinstance(nlp, Language):
            raise InputError(f"nlp must be a loaded spaCy pipeline, not {type(nlp).__name__}")
        if not all(nlp("What is it?").has_annotation(field) for field in ("TAG", "DEP")):
            raise InputError("the spaCy pipeline must have a tagger and a parser, as en_core_web_sm has")

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        with self._lock, self._nlp.memory_zone():
            docs = self._nlp.pipe(Doc(self._nlp.vocab, list(words)) for words in sentences)
            return [_read(doc, words) for doc, words in zip(docs, sentences, strict=True)]


def _read(doc: Doc, words: Sequence[str]) -> Parse:
    if len(doc) != len(words):
        raise InputError("the spaCy pipeline merges or splits tokens; pass it without that component")
    return Parse(
        words,
        [token.tag_ for token in doc],
        [token.head.i for token in doc],
        [token.dep_ for token in doc],
        [f"{token.ent_iob_}-{token.ent_type_}" if token.ent_type else "O" for token in doc],
    )


def spacy_tokenizer(lang: str) -> Callable[[str], list[str]]:
    """spaCy's word splitter for a language."""
    # Vietnamese is split into syllables, whose bigrams stand in for a word segmenter.
    try:
        nlp = spacy.blank("xx" if lang == "vi" else lang)
    except ImportError as error:
        raise InputError(f"spaCy cannot tokenise the language {lang!r}: {' '.join(str(error).split())}") from error
    lock = threading.Lock()

    def split(text: str) -> list[str]:
        with lock, nlp.memory_zone():
            return [token.text for token in nlp.make_doc(text) if not token.is_space]

    return split
