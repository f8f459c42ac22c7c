"""spaCy's tokenizer, set up from the word lists in rules/tokens.yaml, and its word splitters for other languages."""

import re
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence

import spacy
from spacy.tokenizer import Tokenizer
from spacy.vocab import Vocab

from qa_front.errors import InputError, needs_extra
from qa_front.text.normalization import PLAIN_MARKS

_SPELLINGS = {plain: plain + "".join(m for m in PLAIN_MARKS if PLAIN_MARKS[m] == plain) for plain in "'\"?.!,;:()"}
_REMEMBERED = 50_000  # runs of characters between spaces
_INITIALS = r"(?:[a-z]\.)+"
_CALL = r"\w[\w.]*(?:\([^()]*\)|\[[^\[\]]*\])"  # count(*), argv[0]
_OPERATOR = r"(?=.*[<>=|&*+^~@#%\\])[^\w\s\"'(),.]{2,4}(?<![?])|::"  # ->>, !=


def english_tokenizer(vocab: Vocab, word_lists: Mapping[str, Sequence[str]]) -> Tokenizer:
    def any_of(name: str) -> str:
        return _alternatives(word_lists[name])

    prefix = rf"^(?:{any_of('marks_before_a_word')}|{any_of('marks_before_a_number')}(?=[$£€]?\d)|\.\.+)"
    suffix = (
        rf"(?![a-z][a-z])(?:\.\.+|{any_of('marks_after_a_word')}|(?<=\d){any_of('marks_after_a_number')}"
        rf"|(?<=\w){any_of('contraction_endings')})$"
    )
    infix = (
        rf"\.\.\.+|(?<=[a-z])\.\.(?=[A-Za-z])|(?<=[^\W\d]){any_of('marks_between_words')}+(?=[^\W\d])|(?<=\d)[–—](?=\d)"
    )
    # spaCy tries no other pattern on a whole token, so plain words are among them.
    whole = rf"(?:[a-z]+|{_INITIALS}|{any_of('dotted_abbreviations')}|{_CALL}|{_OPERATOR})$"
    infix = rf"(?![a-z])(?:{infix})"  # like the suffix's, this look ahead rules out most places at once
    # spaCy saves a pattern without its flags, so they are written into it.
    return Tokenizer(
        vocab,
        rules={},
        max_cache_size=_REMEMBERED,
        prefix_search=re.compile(prefix).search,
        suffix_search=re.compile(f"(?i){suffix}").search,
        infix_finditer=re.compile(infix).finditer,
        url_match=re.compile(r"\w+://\S+$").match,
        token_match=re.compile(f"(?i){whole}").match,
    )


def _alternatives(marks: Iterable[str]) -> str:
    spelled = ("".join(f"[{re.escape(_SPELLINGS.get(c, c))}]" for c in mark) for mark in sorted(marks, key=len)[::-1])
    return f"(?:{'|'.join(spelled)})"


def word_splitter(lang: str) -> Callable[[str], list[str]]:
    # Vietnamese is split into syllables, whose bigrams stand in for a word segmenter.
    try:
        nlp = spacy.blank("xx" if lang == "vi" else lang)
    except ImportError as error:
        raise InputError(f"spaCy cannot tokenise the language {lang!r}: {' '.join(str(error).split())}") from error
    lock = threading.Lock()  # a memory zone cannot be shared between threads

    def split(text: str) -> list[str]:
        with lock, nlp.memory_zone():
            return [token.text for token in nlp.make_doc(text) if not token.is_space]

    return split


def vietnamese_words(syllables: Sequence[str]) -> list[str]:
    """Joins the syllables of each word with "_"."""
    with needs_extra("vietnamese"):
        from pyvi import ViTokenizer  # type: ignore[import-untyped]

    return str(ViTokenizer.tokenize(" ".join(syllables))).split()
