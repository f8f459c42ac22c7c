"""Compiled rules, and whether they match a question."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import regex
from regex import Pattern as Regex

from qa_front.errors import RuleError
from qa_front.lexicon import wordnet
from qa_front.rules import schema

if TYPE_CHECKING:
    from spacy.tokens import Span

    from qa_front.rules.tokens import TokenPattern

_Result = TypeVar("_Result")
TIME_LIMIT = 1.0  # seconds, for one regex on one question
RUNAWAY = (
    rf"its regex ran for over {TIME_LIMIT:g} s and was stopped; look for a repeat inside a repeat, as in (\w+\s*)+"
)


def out_of_time(rule_id: str) -> RuleError:
    return RuleError(f"rule {rule_id}: {RUNAWAY}")


def or_error(function: Callable[..., _Result], *args: object) -> _Result | RuleError:
    """So that a regex that runs out of time on one message does not stop the rest of its batch."""
    try:
        return function(*args)
    except RuleError as error:
        return error


class RegexSource(NamedTuple):
    """A regex with its word lists. Long lists are slow to compile, so that can wait until it is used."""

    text: str
    flags: int
    lists: tuple[tuple[str, tuple[str, ...]], ...]


@lru_cache(maxsize=256)
def compiled(source: RegexSource) -> Regex[str]:
    lists: dict[str, Any] = dict(source.lists)
    return regex.compile(source.text, source.flags, cache_pattern=False, **lists)


@dataclass(frozen=True, slots=True, eq=False)
class CompiledPattern:
    rule: schema.Pattern
    built_in: bool
    regex: Regex[str] | None
    unless: Regex[str] | None
    tokens: TokenPattern | None
    focus: frozenset[str]
    synsets: frozenset[str]


class Rewrite(NamedTuple):
    rule: schema.Rewrite
    regex: Regex[str] | None


class MatchInput(NamedTuple):
    """What a pattern sees of a message."""

    text: str
    body: str  # the text without its greeting, for the built-in patterns
    tokens: Span | None  # the asking sentence; None where no rule has a token pattern
    focus: Collection[str]  # each name of the focus word
    lemma: str | None  # WordNet's, of the focus


def fired(patterns: Sequence[CompiledPattern], message: MatchInput) -> list[CompiledPattern]:
    """The patterns whose conditions all hold."""
    whole, body, tokens, focus, lemma = message
    if body.isupper():  # capitals are evidence only beside small letters
        whole, body = whole.lower(), body.lower()
    matched = []
    try:
        for pattern in patterns:
            text = body if pattern.built_in else whole
            if (
                not (pattern.focus and pattern.focus.isdisjoint(focus))
                and not (pattern.synsets and pattern.synsets.isdisjoint(wordnet.english().kinds(lemma or "")))
                # Positional, as keywords double the cost of a search that fails: pos, endpos, concurrent, partial.
                and (pattern.regex is None or pattern.regex.search(text, None, None, False, False, TIME_LIMIT))
                and not (pattern.unless and pattern.unless.search(text, timeout=TIME_LIMIT))
                and (pattern.tokens is None or (tokens is not None and pattern.tokens.matches(tokens)))
            ):
                matched.append(pattern)
    except TimeoutError:
        raise out_of_time(pattern.rule.id) from None
    return matched


def conditions(pattern: CompiledPattern, message: MatchInput) -> dict[str, bool]:
    """Whether each of a pattern's conditions holds by itself, under its key in the rule file."""
    keys = {"regex": "regex", "tokens": "tokens", "focus": "focus", "synsets": "hypernym", "unless": "unless"}
    bare = CompiledPattern(pattern.rule, pattern.built_in, None, None, None, frozenset(), frozenset())
    given = {field: getattr(pattern, field) for field in keys}
    return {
        keys[field]: bool(fired([replace(bare, **{field: value})], message)) for field, value in given.items() if value
    }
