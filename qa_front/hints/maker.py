"""Puts a question's hints together."""

from collections.abc import Sequence
from datetime import date
from functools import cache, lru_cache, partial
from typing import NamedTuple

from qa_front.analysis import NO_LABEL, Constraint, Form, Hints, Need, coarse_of
from qa_front.errors import RuleError
from qa_front.hints.answer_match import ExpectedAnswer
from qa_front.hints.framing import Framing
from qa_front.hints.keywords import KeywordFinder, Keywords
from qa_front.hints.options import OptionFinder
from qa_front.hints.quantities import QuantityFinder
from qa_front.hints.query import QueryMaker
from qa_front.hints.senses import agreeing_hypernyms
from qa_front.hints.statement import StatementMaker, join_words
from qa_front.ranges.finder import ConstraintFinder
from qa_front.reading import Reading
from qa_front.rules.layers import Rules
from qa_front.rules.matching import TIME_LIMIT, RegexSource, Rewrite, or_error, out_of_time

_FACT_CLASSES = ("NUM", "HUM", "LOC")


class Wanted(NamedTuple):
    """What has been decided about a message."""

    label: str
    confidence: float
    form: Form
    need: Need


class _ByLabel(NamedTuple):
    strategy: str
    entity_types: tuple[str, ...]
    synsets: tuple[str, ...]
    regex: RegexSource | None
    rewrites: list[Rewrite]
    is_fact: bool  # a number, a date, a person or a place


class HintMaker:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        lists = rules.lower_case_lists()
        self._framing = Framing(lists)
        self._keywords = KeywordFinder(lists, self._framing)
        self._queries = QueryMaker(lists)
        self._quantities = QuantityFinder(rules.word_lists)
        self._constraints = ConstraintFinder(rules.word_lists)
        self._statements = StatementMaker(lists)
        self._options = OptionFinder(lists)
        self._by_label = cache(self._look_up)
        self._agreeing_hypernyms = lru_cache(maxsize=10_000)(partial(agreeing_hypernyms, rules.focus_labels))

    def make(
        self, readings: Sequence[Reading], wanted: Sequence[Wanted], days: Sequence[date | None]
    ) -> list[Hints | RuleError]:
        """`days` says when each was asked."""
        questions = [reading.question for reading in readings]
        is_chat = [form == "other" and need == "none" for _, _, form, need in wanted]
        keywords = list(map(self._keywords.find, questions, is_chat))
        queries = list(map(self._queries.make, keywords, [question.typed for question in questions]))
        constraints = list(map(self._constraints.find, readings, days))
        return list(map(partial(or_error, self._hints), readings, wanted, keywords, queries, constraints))

    def _hints(
        self, reading: Reading, wanted: Wanted, keywords: Keywords, query: str, constraints: tuple[Constraint, ...]
    ) -> Hints:
        english, (label, confidence, form, need) = reading.tree is not None, wanted
        if form == "other":
            return Hints(need, keywords=keywords.distinct(), constraints=constraints, query=query)
        known = self._by_label(label)
        synsets = known.synsets
        if known.strategy == "entity" and reading.names_kind:
            synsets += self.hypernyms(reading, label)[:1]
        options = self._options.of_choice(reading) if form == "choice" else ()
        expected = ExpectedAnswer(confidence, known.regex, synsets, bool(known.synsets), bool(options))
        if english and not options:
            # A question for a fact names a match or a lawsuit: "when was Roe vs Wade decided".
            options = self._options.of_comparison(reading, asks_for_fact=known.is_fact and form != "choice")
        return Hints(
            known.strategy,
            known.entity_types,
            keywords.distinct(),
            self.rewrites(known.rewrites, reading) if english else (),
            self._quantities.unit(reading) if known.strategy == "number" else None,
            self._quantities.count(reading),
            options,
            constraints,
            query,
            expected,
        )

    def hypernyms(self, reading: Reading, label: str | None) -> tuple[str, ...]:
        """Of the head word, nearest first. Where it names the kind of answer, its sense agrees with the label."""
        if reading.lemma and reading.names_kind and label and label != NO_LABEL:
            return self._agreeing_hypernyms(reading.lemma, label, self._by_label(label).synsets)
        return reading.hypernyms

    def rewrites(self, rules: Sequence[Rewrite], reading: Reading) -> tuple[str, ...]:
        """The search strings of the first of these rules that applies."""
        start, end = self._framing.core(reading.question.lower)
        end = self._statements.end_of_first_question(reading, start, end)
        text = None
        for rule, pattern in rules:
            fields = {}
            if pattern:
                text = text or join_words(reading.question.words[start:end])
                try:
                    if not (match := pattern.match(text, timeout=TIME_LIMIT)):
                        continue
                except TimeoutError:
                    raise out_of_time(rule.id) from None
                fields = match.groupdict("")
            if "{statement}" in "".join(rule.templates):
                fields["statement"] = self._statements.make(reading, start, end)
                if not fields["statement"]:
                    continue
            return tuple([template.format_map(fields) for template in rule.templates])
        return ()

    def _look_up(self, name: str) -> _ByLabel:
        label, regexes = self._rules.label(name), self._rules.answer_regexes
        return _ByLabel(
            "verify" if name == NO_LABEL else label.strategy or "general",
            tuple(label.entity_types or ()),
            tuple(label.synsets or ()),
            regexes.get(name) or regexes.get(coarse_of(name)),
            [r for r in self._rules.rewrites if not r.rule.labels or {name, coarse_of(name)} & set(r.rule.labels)],
            coarse_of(name) in _FACT_CLASSES,
        )
