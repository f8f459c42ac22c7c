"""Puts a question's hints together."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import regex

from qa_front.analysis import NO_LABEL, Expected, Form, Hints, coarse_of
from qa_front.hints.constraints import ConstraintFinder
from qa_front.hints.keywords import KeywordFinder
from qa_front.hints.options import options
from qa_front.hints.quantities import QuantityFinder
from qa_front.hints.statement import StatementMaker
from qa_front.reading import Reading
from qa_front.rules.layers import Rules
from qa_front.rules.matching import TIME_LIMIT, Rewrite, out_of_time

_NO_HINTS = Hints()


class _ByLabel(NamedTuple):
    strategy: str
    entity_types: tuple[str, ...]
    synsets: tuple[str, ...]
    regex: regex.Pattern[str] | None
    rewrites: list[Rewrite]


class HintMaker:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._keywords = KeywordFinder(rules.word_lists)
        self._quantities = QuantityFinder(rules.word_lists)
        self._constraints = ConstraintFinder(rules.word_lists)
        self._statements = StatementMaker(rules.word_lists)
        self._by_label = cache(self._look_up)

    def make(self, reading: Reading, label: str, form: Form, confidence: float) -> Hints:
        if form == "other":
            return _NO_HINTS
        known = self._by_label(label)
        start, end = self._keywords.core(reading.question.lower)
        english = reading.tree is not None
        synsets = known.synsets
        if known.strategy == "entity" and reading.names_kind:
            synsets += reading.hypernyms[:1]
        return Hints(
            known.strategy,
            known.entity_types,
            self._keywords.find(reading, start, end),
            self.rewrite(reading, label, start, end)[1] if english else (),
            self._quantities.unit(reading) if known.strategy == "number" else None,
            self._quantities.count(reading),
            options(reading) if form == "choice" else (),
            self._constraints.find(reading.question) if english else (),
            Expected(confidence, known.regex, synsets),
        )

    def rewrite_rule(self, reading: Reading, label: str) -> str | None:
        return self.rewrite(reading, label, *self._keywords.core(reading.question.lower))[0]

    def rewrite(self, reading: Reading, label: str, start: int, end: int) -> tuple[str | None, tuple[str, ...]]:
        """The first rewrite rule that applies to the words from `start` to `end`, and its search strings."""
        text = None
        for rule, _, pattern in self._by_label(label).rewrites:
            fields = {}
            if pattern:
                text = text or self._statements.join(reading.question.words[start:end])
                try:
                    if not (match := pattern.match(text, timeout=TIME_LIMIT)):
                        continue
                except TimeoutError:
                    raise out_of_time(rule.id) from None
                fields = match.groupdict("")
            if _needs_statement(rule.templates):
                fields["statement"] = self._statements.make(reading, start, end)
                if not fields["statement"]:
                    continue
            return rule.id, tuple([template.format_map(fields) for template in rule.templates])
        return None, ()

    def _look_up(self, name: str) -> _ByLabel:
        label, regexes = self._rules.label(name), self._rules.answer_regexes
        return _ByLabel(
            "verify" if name == NO_LABEL else label.strategy or "general",
            tuple(label.entity_types or ()),
            tuple(label.synsets or ()),
            regexes.get(name) or regexes.get(coarse_of(name)),
            [r for r in self._rules.rewrites if not r.rule.labels or {name, coarse_of(name)} & set(r.rule.labels)],
        )


def _needs_statement(templates: Sequence[str]) -> bool:
    return "{statement}" in "".join(templates)
