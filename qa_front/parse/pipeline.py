"""The spaCy pipeline: its tokenizer, its sentence boundaries, and then our network or the user's own components."""

import re
import threading
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain, groupby, pairwise
from typing import cast

from spacy import attrs
from spacy.lang.en import English
from spacy.lang.lex_attrs import is_punct
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from qa_front.errors import InputError
from qa_front.parse import Sentence
from qa_front.parse.columns import Columns, Words, coder, namer, sentences_of
from qa_front.parse.component import ParserComponent
from qa_front.parse.factory import PARSER
from qa_front.rules.source import built_in_word_lists
from qa_front.text.spelling import as_meant, is_jargon
from qa_front.text.tokenizer import english_tokenizer
from qa_front.text.wrapping import LINE_BREAK

WordLists = Mapping[str, Sequence[str]]
_SENTENCE_ENDS = [".", "?", "!", "..", "...", "....", "…", "。", "？", "！", LINE_BREAK]
_MAY_HAVE_SENTENCES = re.compile(f"[{re.escape(''.join(_SENTENCE_ENDS))}]")
_TOKENS = [attrs.ORTH, attrs.LOWER, attrs.NORM, attrs.IDX]
_MOST_STRINGS = 40_000  # a vocabulary only grows, so at this size a new one is started


def load() -> Language:
    """The shipped pipeline: tags, dependencies, lemmas and entities, for questions and the texts that answer them."""
    return _pipeline(built_in_word_lists("tokens"), cased=True, all_attributes=True)


def _pipeline(word_lists: WordLists, *, cased: bool, all_attributes: bool, mend_typos: bool = False) -> Language:
    # Most of the tokenizer's time goes on the attributes of new words, which only token patterns read.
    vocab = all_attributes or Vocab({attrs.LOWER: str.lower, attrs.IS_PUNCT: is_punct})
    nlp = English(vocab, create_tokenizer=lambda nlp: english_tokenizer(nlp.vocab, word_lists))
    norm = partial(as_meant, not_typos=frozenset(word_lists["not_typos"])) if mend_typos else str.lower
    nlp.vocab.lex_attr_getters[attrs.NORM] = norm  # type: ignore[attr-defined]
    nlp.add_pipe("sentencizer", config={"punct_chars": _SENTENCE_ENDS})
    nlp.add_pipe(PARSER, config={"cased": cased, "lemmas": all_attributes})
    return nlp


class Parser:
    """Turns texts into Docs, for any number of threads and in bounded memory.

    Args:
        nlp: A pipeline that annotates our tokens in place of our network.
        cased: Whether our network sees capitals.
        mend_typos: Whether a token's norm is the word that was probably meant.
        all_attributes: Whether tokens get their lemma, shape, `like_num` and spaCy's other lexical attributes.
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
        self._renew = partial(_pipeline, word_lists, cased=cased, all_attributes=all_attributes, mend_typos=mend_typos)
        self._own = self._renew()
        self._theirs = nlp
        self._cased = cased
        self._mends_typos = mend_typos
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

    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        """Texts of one sentence share a Doc, as making and reading one costs more than its few tokens do."""
        return self._parse([[text] for text in texts] if self._theirs else list(_runs(texts)))[1]

    def docs_and_sentences(self, texts: Sequence[str]) -> tuple[list[Doc], list[list[Sentence]]]:
        return self._parse([[text] for text in texts])

    def _parse(self, runs: Sequence[list[str]]) -> tuple[list[Doc], list[list[Sentence]]]:
        """A Doc for each run of texts, and the sentences of each text."""
        if not runs:
            return [], []
        joined = list(map(" ".join, runs))
        nlp, docs = self._tokenize(joined)
        for text, doc in zip(joined, docs, strict=True):
            if _MAY_HAVE_SENTENCES.search(text):
                nlp.get_pipe("sentencizer")(doc)
                if LINE_BREAK in text:
                    _start_sentences_with_lines(doc)
        columns, name = Columns.of(docs, _TOKENS), namer(nlp.vocab.strings)
        if len(texts := list(chain.from_iterable(runs))) > len(docs):
            columns = columns.with_texts(runs, columns.values[3])
        typed, lower, norms = [list(map(name, column)) for column in columns.values[:3]]
        if self._mends_typos and norms != lower:
            _leave_jargon(docs, columns, lower, norms)
        words = Words(typed, lower, typed if self._cased else norms, columns.values[3])
        if self._theirs is None:
            cast(ParserComponent, nlp.get_pipe(PARSER)).annotate(docs, columns, words.seen, coder(nlp.vocab.strings))
        else:
            docs = _through(self._theirs, docs)
        return docs, sentences_of(docs, texts, columns.texts, words)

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


def _runs(texts: Sequence[str]) -> Iterator[list[str]]:
    for can_share, run in groupby(texts, _can_share_a_doc):
        alike = list(run)
        yield from [alike] if can_share else ([text] for text in alike)


def _can_share_a_doc(text: str) -> bool:
    """Whether a space before and after it changes none of its tokens, and the sentencizer has nothing to do in it."""
    return bool(text) and text == text.strip() and not _MAY_HAVE_SENTENCES.search(text)


def _start_sentences_with_lines(doc: Doc) -> None:
    """spaCy leaves the quote or bracket that opens a line to the sentence before."""
    is_opening = False
    for before, token in pairwise(doc):
        if before.text == LINE_BREAK or is_opening:
            token.is_sent_start = before.text == LINE_BREAK
            is_opening = token.is_punct


def _leave_jargon(docs: Sequence[Doc], columns: Columns, lower: list[str], norms: list[str]) -> None:
    """The vocabulary mends each word by itself, which only the whole text can show to be wrong."""
    for start, end in pairwise(columns.texts):
        if norms[start:end] != lower[start:end] and is_jargon(lower[start:end]):
            norms[start:end] = lower[start:end]
            row = bisect_right(columns.docs, start) - 1
            for token in docs[row][start - columns.docs[row] : end - columns.docs[row]]:
                token.norm_ = token.lower_


def _through(nlp: Language, docs: Sequence[Doc]) -> list[Doc]:
    parsed = list(nlp.pipe(_copy(doc, nlp.vocab) for doc in docs))
    if list(map(len, parsed)) != list(map(len, docs)):
        raise InputError("the spaCy pipeline merges or splits tokens; pass it without that component")
    return parsed


def _copy(doc: Doc, vocab: Vocab) -> Doc:
    """Our tokens, norms and sentences in another vocabulary. Capitals are evidence only beside small letters."""
    words = [token.text.lower() if doc.text.isupper() else token.text for token in doc]
    copy = Doc(
        vocab, words, [bool(token.whitespace_) for token in doc], sent_starts=[bool(t.is_sent_start) for t in doc]
    )
    for token, ours in zip(copy, doc, strict=True):
        token.norm_ = ours.norm_
    return copy
