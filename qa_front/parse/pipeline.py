"""The spaCy pipeline: its tokenizer, its sentence boundaries, and then our network or the user's own components."""

import threading
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache, partial

from spacy import attrs
from spacy.lang.en import English
from spacy.lang.lex_attrs import is_punct
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from qa_front.errors import InputError
from qa_front.parse import Parse, Sentence
from qa_front.parse.component import is_closing
from qa_front.parse.factory import PARSER
from qa_front.rules.source import built_in_word_lists
from qa_front.text.spelling import without_typos
from qa_front.text.tokenizer import english_tokenizer
from qa_front.text.wrapping import LINE_BREAK

WordLists = Mapping[str, Sequence[str]]
_SENTENCE_ENDS = [".", "?", "!", "..", "...", "....", "…", "。", "？", "！", LINE_BREAK]
_MOST_STRINGS = 60_000  # a vocabulary only grows, so at this size, about 20 MB, a new one is started


def load() -> Language:
    """The shipped pipeline: tags, dependencies, lemmas and entities, for questions and the texts that answer them."""
    return _pipeline(built_in_word_lists("tokens"), cased=True, all_attributes=True)


def _pipeline(word_lists: WordLists, *, cased: bool, all_attributes: bool) -> Language:
    # Most of the tokenizer's time goes on the attributes of new words, which only token patterns read.
    vocab = all_attributes or Vocab({attrs.NORM: str.lower, attrs.IS_PUNCT: is_punct})
    nlp = English(vocab, create_tokenizer=lambda nlp: english_tokenizer(nlp.vocab, word_lists))
    nlp.vocab.lex_attr_getters[attrs.NORM] = str.lower  # type: ignore[attr-defined]
    nlp.add_pipe("sentencizer", config={"punct_chars": _SENTENCE_ENDS})
    nlp.add_pipe(PARSER, config={"cased": cased})
    return nlp


class Parser:
    """Turns texts into Docs, for any number of threads and in bounded memory.

    Args:
        nlp: A pipeline that annotates our tokens in place of our network.
        cased: Whether our network sees capitals.
        mend_typos: Whether a token's norm is the word that was probably meant.
        all_attributes: Whether tokens get their shape, `like_num` and spaCy's other lexical attributes.
    """

    def __init__(
        self,
        word_lists: WordLists,
        nlp: Language | None = None,
        *,
        cased: bool = True,
        mend_typos: bool = False,
        all_attributes: bool = False,
    ) -> None:
        self._renew = partial(_pipeline, word_lists, cased=cased, all_attributes=all_attributes)
        self._own = self._renew()
        self._theirs = nlp
        self._cased = cased
        self._not_typos = frozenset(word_lists["not_typos"]) if mend_typos else None
        self._lock = threading.Lock()
        if nlp is not None and not isinstance(nlp, Language):
            raise InputError(f"nlp must be a loaded spaCy pipeline, not {type(nlp).__name__}")
        if nlp is not None and not all(nlp("What is it?").has_annotation(field) for field in ("TAG", "DEP")):
            raise InputError("the spaCy pipeline must have a tagger and a parser, as en_core_web_sm has")

    def words(self, text: str) -> list[str]:
        return [token.text for token in self._tokenize([text])[1][0] if not token.text.isspace()]

    def doc_of(self, words: list[str]) -> Doc:
        """Words that were split elsewhere, with no parse."""
        return Doc(self._tokenize([])[0].vocab, words)

    def split(self, text: str) -> list[str]:
        """The sentences of a text, with no parse."""
        nlp, docs = self._tokenize([text])
        [doc] = nlp.pipe(docs, disable=[PARSER])
        return list(filter(None, (sentence.text.strip() for sentence in doc.sents)))

    def docs(self, texts: Sequence[str]) -> Iterable[Doc]:
        nlp, docs = self._tokenize(texts)
        if self._not_typos is not None:
            for doc in docs:
                _mend(doc, self._not_typos)
        if self._theirs is None:
            return nlp.pipe(docs, batch_size=len(docs) or 1)
        split = nlp.pipe(docs, disable=[PARSER])
        parsed = list(self._theirs.pipe(_copy(doc, self._theirs.vocab) for doc in split))
        if list(map(len, parsed)) != list(map(len, docs)):
            raise InputError("the spaCy pipeline merges or splits tokens; pass it without that component")
        return parsed

    def sentences(self, doc: Doc) -> list[Sentence]:
        found = []
        for span in doc.sents:
            tokens = list(span)
            start = tokens[0].idx
            text = "".join([token.text_with_ws for token in tokens]).rstrip()
            while tokens and is_closing(tokens[-1].text):
                tokens.pop()
            if not tokens:
                continue
            first, words = span.start, [token.text for token in tokens]
            heads = [token.head.i - first for token in tokens]
            parse = Parse(
                words if self._cased else [token.norm_ for token in tokens],
                [token.tag_ for token in tokens],
                [head if 0 <= head < len(heads) else i for i, head in enumerate(heads)],
                [token.dep_ for token in tokens],
                [f"{token.ent_iob_}-{token.ent_type_}" if token.ent_type else "O" for token in tokens],
            )
            found.append(Sentence(text, words, [token.idx - start for token in tokens], parse, first))
        return found

    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        return list(map(self.sentences, self.docs(texts)))

    def _tokenize(self, texts: Sequence[str]) -> tuple[Language, list[Doc]]:
        with self._lock:
            # Unlike a memory zone, this leaves the Docs that other threads are reading as they are.
            if len(self._own.vocab.strings) > _MOST_STRINGS:
                self._own = self._renew()
            return self._own, list(map(self._own.tokenizer, texts))


@cache
def passage_parser() -> Parser:
    """For the texts that answer questions."""
    return Parser(built_in_word_lists("tokens"))


def _mend(doc: Doc, not_typos: Container[str]) -> None:
    typed = [token.norm_ for token in doc]
    if (meant := without_typos(typed, not_typos)) is not typed:
        for token, norm in zip(doc, meant, strict=True):
            token.norm_ = norm


def _copy(doc: Doc, vocab: Vocab) -> Doc:
    """Our tokens, norms and sentences in another vocabulary. Capitals are evidence only beside small letters."""
    words = [token.text.lower() if doc.text.isupper() else token.text for token in doc]
    copy = Doc(vocab, words, [bool(token.whitespace_) for token in doc], sent_starts=[t.is_sent_start for t in doc])
    for token, ours in zip(copy, doc, strict=True):
        token.norm_ = ours.norm_
    return copy
