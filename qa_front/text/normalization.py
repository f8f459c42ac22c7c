"""One spelling for the many ways in which a question is typed, and its words."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping

import regex

_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("‘’‚‛´ʼ′", "'")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‐‑", "-")
    | dict.fromkeys("❓❔⁇⁈⁉؟", "?")
    | dict.fromkeys("。…", ".")
    | {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width ASCII
)
_INVISIBLE = regex.compile(r"[\p{Cf}\p{Variation_Selector}\u20e3]")
_NOT_TEXT = regex.compile(r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\p{Cc}\p{Cs}]")
_PRETOKENISED = re.compile(r" (?=(?:'(?:s|re|ve|ll|d|m|t)|n't)\b|[,;:?!.%)]+(?: |$))|(?<=[($]) ", re.IGNORECASE)
_DOUBLED_QUOTES = re.compile(r"`` ?| ?''")

_SENTENCE_END = re.compile(
    r"""[.?!] (?<!\b[a-z]\.) (?<!\b(?:mr|ms|dr|st|mt|jr|sr|vs|no|ft)\.) (?<!\b(?:mrs|inc|etc)\.) ["')”]?\ """,
    re.VERBOSE | re.IGNORECASE,
)
_WORD = re.compile(
    r"""
    [a-z]++(?![\w'&./:@+#-])                         # a plain word, by far the commonest case
    | [a-z]+(?=n't\b) | n't\b | '(?:s|re|ve|ll|d|m)\b
    | (?:[a-z]\.){2,} | (?:mrs?|ms|dr|st|mt|jr|sr|vs|prof|inc|[a-z])\.(?=\ )
    | \w++(?:(?:[-&./@]|(?<=\d)[,:](?=\d)|'(?!(?:s|re|ve|ll|d|m)\b))\w++)*+(?:\+\+|\#)?
    | \.\.+ | --+ | [?!]+ | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)


def normalize(text: str) -> str:
    """NFC text with plain punctuation, single spaces, no emoji, and UIUC's token spacing undone."""
    if not (text.isascii() and text.isprintable()):
        text = _NOT_TEXT.sub(" ", _INVISIBLE.sub("", text).translate(_PLAIN_MARKS))
        text = unicodedata.normalize("NFC", text)
    text = " ".join(text.split())
    if "`" in text or "''" in text:
        text = _DOUBLED_QUOTES.sub('"', text).replace("`", "'")
    return _PRETOKENISED.sub("", text)


def tokenize(text: str) -> list[str]:
    """The words of normalised English text, split as in the Penn Treebank: hyphenated words stay whole."""
    return _WORD.findall(text)


def words_with_spans(text: str) -> tuple[list[str], list[tuple[int, int]]]:
    """The words of text that is not normalised, with plain punctuation, and where each one is in it."""
    matches = list(_WORD.finditer(text.translate(_PLAIN_MARKS)))
    return [match[0] for match in matches], [match.span() for match in matches]


def split_sentences(text: str) -> list[str]:
    """Splits single-spaced text after ".", "?" and "!", whatever the case of what follows."""
    ends = [match.end() for match in _SENTENCE_END.finditer(text)]
    return (
        [text[start:end].rstrip() for start, end in zip([0, *ends], [*ends, len(text)], strict=True)]
        if ends
        else [text]
    )


class Speller:
    """Replaces whole words or phrases, whatever their case."""

    def __init__(self, spellings: Mapping[str, str]) -> None:
        self._spellings = {normalize(typed).lower(): meant for typed, meant in spellings.items()}
        self._first_words = {tokenize(typed)[0] for typed in self._spellings}
        self._pattern = regex.compile(
            r"(?<![\w'./-])\L<typed>(?![\w-]|[./]\w)", regex.IGNORECASE, typed=list(self._spellings)
        )

    def respell(self, text: str) -> tuple[str, list[str], dict[str, str]]:
        """The text as meant, its words, and how each replacement was typed."""
        words = tokenize(text)
        typed: dict[str, str] = {}
        if self._first_words.isdisjoint(map(str.lower, words)):
            return text, words, typed

        def replace(match: regex.Match[str]) -> str:
            meant = self._spellings.get(match[0].lower(), match[0])
            meant = meant.upper() if text.isupper() else meant
            typed[meant] = match[0]
            return meant

        text = self._pattern.sub(replace, text)
        return text, tokenize(text), typed


def digest(question: str) -> int:
    """A number that copies of a question share, whatever their case, spacing and punctuation."""
    return int(hashlib.sha256(re.sub(r"\W", "", normalize(question).lower()).encode()).hexdigest()[:12], 16)
