"""spaCy token patterns."""

import threading
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import spacy
from spacy.matcher import Matcher
from spacy.parts_of_speech import IDS
from spacy.schemas import validate_token_pattern
from spacy.tokens import Doc
from spacy.vocab import Vocab

from qa_front.parse import Parse
from qa_front.parse.pipeline import doc_of
from qa_front.rules.source import did_you_mean

_FLAGS = (
    "IS_ALPHA",
    "IS_DIGIT",
    "IS_LOWER",
    "IS_UPPER",
    "IS_TITLE",
    "IS_PUNCT",
    "IS_STOP",
    "IS_CURRENCY",
    "LIKE_NUM",
    "LIKE_URL",
    "LIKE_EMAIL",
)
_ATTRIBUTES = ("TEXT", "ORTH", "LOWER", "LEMMA", "SHAPE", "LENGTH", "POS", "TAG", "DEP", "ENT_TYPE", "OP", *_FLAGS)
_MAX_REPEATS = 3  # each one multiplies the matcher's work by the length of the question, and it has no time limit
_DOCS_PER_VOCAB = 10_000
_lock = threading.Lock()


class TokenPattern:
    def __init__(self, tokens: Sequence[dict[str, Any]], expand: Callable[[list[str]], list[str]]) -> None:
        pattern = [
            {key.upper(): _value(key.upper(), value, expand) for key, value in token.items()} for token in tokens
        ]
        if errors := validate_token_pattern(pattern):
            raise ValueError(errors[0])
        if sum(token.get("OP", "?") not in ("?", "!") for token in pattern) > _MAX_REPEATS:
            raise ValueError(f"at most {_MAX_REPEATS} tokens may repeat")
        self._matcher = Matcher(_pattern_vocab())
        self._matcher.add("pattern", [pattern])
        # Making a Doc costs more than the rest of an analysis, so first look for the words that must be there.
        required = (token.get("LOWER") for token in pattern if token.get("OP", "+") == "+")
        options = (value.get("IN") if isinstance(value, dict) else value and [value] for value in required)
        self._needs_one_of = [frozenset(words) for words in options if words]

    def matches(self, parse: Parse) -> bool:
        if any(words.isdisjoint(map(str.lower, parse.words)) for words in self._needs_one_of):
            return False
        with _lock:
            return bool(self._matcher(_docs.of(parse)))


class _Docs:
    """Makes one Doc a question for all patterns, and starts a new vocabulary before the old one grows large."""

    def __init__(self) -> None:
        self._made = 0
        self._last: tuple[Parse, Doc] | None = None

    def of(self, parse: Parse) -> Doc:
        if self._last is None or self._last[0] != parse:
            vocab = self._last[1].vocab if self._last and self._made % _DOCS_PER_VOCAB else spacy.blank("en").vocab
            self._made += 1
            self._last = parse, doc_of(vocab, [parse])
        return self._last[1]


_docs = _Docs()


@cache
def _pattern_vocab() -> Vocab:
    return spacy.blank("en").vocab


def _value(attribute: str, value: Any, expand: Callable[[list[str]], list[str]]) -> Any:
    """A value as spaCy wants it: rule files hold only text."""
    if attribute not in _ATTRIBUTES:
        raise ValueError(f"unknown attribute {attribute!r}{did_you_mean(attribute, _ATTRIBUTES)}")
    if isinstance(value, dict):
        operators = {operator.upper(): item for operator, item in value.items()}
        if "REGEX" in operators:
            raise ValueError("spaCy's REGEX has no time limit; use the rule's own `regex`")
        sets = {op: _members(attribute, item, expand) for op, item in operators.items() if op in ("IN", "NOT_IN")}
        return {op: sets[op] if op in sets else _value(attribute, item, expand) for op, item in operators.items()}
    if attribute in _FLAGS:
        return {"true": True, "false": False}.get(str(value).lower(), value)
    if attribute == "OP":
        return value
    members = _members(attribute, value, expand)
    return members[0] if len(members) == 1 else {"IN": members}


def _members(attribute: str, value: Any, expand: Callable[[list[str]], list[str]]) -> list[Any]:
    words = expand([str(item) for item in (value if isinstance(value, list) else [value])])
    if attribute in ("POS", "TAG", "ENT_TYPE"):
        words = [word.upper() for word in words]
    if attribute == "POS" and (unknown := set(words) - IDS.keys()):
        raise ValueError(f"POS takes such values as NOUN and VERB, not {min(unknown)}; Penn tags go under TAG")
    if all(" " in word for word in words) and words:
        raise ValueError(f"{words[0]!r} is several tokens; give each its own braces")
    if attribute == "LENGTH":
        return [int(word) for word in words]
    return [word.lower() for word in words] if attribute in ("LOWER", "LEMMA") else words
