"""spaCy token patterns."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from spacy.matcher import Matcher
from spacy.parts_of_speech import IDS
from spacy.schemas import validate_token_pattern
from spacy.tokens import Span
from spacy.vocab import Vocab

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


class TokenPattern:
    def __init__(self, tokens: Sequence[dict[str, Any]], expand: Callable[[list[str]], list[str]]) -> None:
        pattern = [
            {key.upper(): _value(key.upper(), value, expand) for key, value in token.items()} for token in tokens
        ]
        if errors := validate_token_pattern(pattern):
            raise ValueError(errors[0])
        if sum(token.get("OP", "?") not in ("?", "!") for token in pattern) > _MAX_REPEATS:
            raise ValueError(f"at most {_MAX_REPEATS} tokens may repeat")
        self._pattern = pattern
        # A matcher belongs to one vocabulary, and the parser starts a new one now and then.
        self._matcher = lru_cache(maxsize=2)(self._make_matcher)

    def matches(self, tokens: Span) -> bool:
        return bool(self._matcher(tokens.vocab)(tokens))

    def values(self, attribute: str) -> list[str]:
        """Those that some token must have, or may not have, under this attribute."""
        given = [token[attribute] for token in self._pattern if attribute in token]
        lists = [
            value.get("IN", []) + value.get("NOT_IN", []) if isinstance(value, dict) else [value] for value in given
        ]
        return [value for values in lists for value in values]

    def _make_matcher(self, vocab: Vocab) -> Matcher:
        matcher = Matcher(vocab)
        matcher.add("pattern", [self._pattern])
        return matcher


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
    if attribute == "DEP":
        words = ["ROOT" if word.lower() == "root" else word.lower() for word in words]
    if attribute == "POS" and (unknown := set(words) - IDS.keys()):
        raise ValueError(f"POS takes such values as NOUN and VERB, not {min(unknown)}; Penn tags go under TAG")
    if all(" " in word for word in words) and words:
        raise ValueError(f"{words[0]!r} is several tokens; give each its own braces")
    if attribute == "LENGTH":
        return [int(word) for word in words]
    return [word.lower() for word in words] if attribute in ("LOWER", "LEMMA") else words
