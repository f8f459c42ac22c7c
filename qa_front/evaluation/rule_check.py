"""Finds everything that is wrong with a set of rule files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from qa_front.analysis import NO_LABEL
from qa_front.analyzer import reader_for, rules_for
from qa_front.classification import model as models
from qa_front.classification.classifier import Classifier
from qa_front.classification.rule_effects import label_of
from qa_front.errors import QAFrontError, QuestionError, RuleError
from qa_front.evaluation.page import counted
from qa_front.explanation import conditions, why_not
from qa_front.hints.maker import HintMaker
from qa_front.parse.component import POS_OF_TAG
from qa_front.parse.network import shipped_network
from qa_front.ranges.tables import tables
from qa_front.ranges.units import Units
from qa_front.reading import Reading
from qa_front.rules import matching, schema
from qa_front.rules.layers import Rules
from qa_front.rules.source import Problem, StrPath, did_you_mean, user_sources
from qa_front.text.normalization import normalize
from qa_front.text.question import checked

# Text on which a repeat inside a repeat tends to run away.
_AWKWARD_TEXTS = ("a" * 60 + " ?1!", "what is a word " * 8 + "1?!a", "1" * 60 + " ?a!", "x" * 60 + " ?1!")
_HYPERNYMS_SHOWN = 7
_CONDITIONS = {
    "regex",
    "unless",
    "case_sensitive",
    "tokens",
    "focus",
    "hypernym",
    "like",
    "min_similarity",
    "if_label",
    "if_form",
}


class Result(NamedTuple):
    problems: list[Problem]
    summary: str


def check_rules(paths: Iterable[StrPath], model: StrPath | None = None) -> Result:
    loaded = None if model is None else models.load(model)
    rules = rules_for(loaded, user_sources(paths))
    problems = [*rules.problems, *_twins(rules), *_impossible_values(rules), *_drop_runaways(rules)]
    problems += _drop_bad_definitions(rules)
    # Without the built-in word lists and head table, no example can be read.
    if not any(layer.problems for layer in rules.layers if layer.source.built_in):
        problems += _ExampleRunner(rules, loaded).problems()
    order = [layer.source.name for layer in rules.layers]
    problems = sorted(set(problems), key=lambda problem: (order.index(problem.file), problem.line, problem.message))
    if problems:
        return Result(problems, counted(len(problems), "problem"))
    own = sum(not entry.layer.source.built_in for entry in rules.entries.values())
    focus_labels = len({entry.key for entry in rules.focus_labels.values() if not entry.built_in})
    return Result([], f"No problems. Yours: {own} in patterns and rewrites, {focus_labels} in focus_labels.")


def _problem(rules: Rules, rule: schema.Rule, message: str, *place: str | int) -> Problem:
    entry = rules.entries[rule.id]
    return entry.layer.problem((*entry.place, *place), message)


def _twins(rules: Rules) -> Iterator[Problem]:
    first: dict[str, schema.Pattern] = {}
    for rule in (
        pattern.rule for pattern in rules.patterns if pattern.rule.effect == "decide" and label_of(pattern.rule)
    ):
        twin = first.setdefault(rule.model_dump_json(include=_CONDITIONS), rule)
        if twin is not rule:
            yield _problem(
                rules, rule, f"shadowed by {twin.id} ({rules.entries[twin.id].where}), which has the same conditions"
            )


def _impossible_values(rules: Rules) -> Iterator[Problem]:
    """These do not stop a file from loading, as a pipeline given as `nlp=` may have other tags."""
    network = shipped_network()
    given = {
        "POS": set(POS_OF_TAG.values()),
        "TAG": set(network.tags),
        "DEP": set(network.deps),
        "ENT_TYPE": {entity[2:] for entity in network.entities},
    }
    for pattern in rules.patterns:
        for attribute, possible in given.items():
            for value in set(pattern.tokens.values(attribute) if pattern.tokens else ()) - possible:
                advice = did_you_mean(value, possible) or f"; it gives {', '.join(sorted(filter(None, possible)))}"
                yield _problem(rules, pattern.rule, f"the parser never gives {attribute} {value}{advice}", "tokens")


def _drop_runaways(rules: Rules) -> Iterator[Problem]:
    """Reports the regexes that run out of time, and takes them out so that the other rules can be checked."""
    examples = [text for pattern in rules.patterns for text in pattern.rule.examples + pattern.rule.counter_examples]
    for pattern in [pattern for pattern in rules.patterns if not pattern.built_in]:
        try:
            for regex in filter(None, (pattern.regex, pattern.unless)):
                for text in (*_AWKWARD_TEXTS, *examples):
                    regex.search(text, timeout=matching.TIME_LIMIT)
        except TimeoutError:
            rules.patterns.remove(pattern)
            yield _problem(rules, pattern.rule, matching.RUNAWAY, "regex")


def _drop_bad_definitions(rules: Rules) -> Iterator[Problem]:
    """Reports each "name = value" that the ranges cannot read, and takes it out so that examples can be checked."""
    for layer in (layer for layer in rules.layers if not layer.source.built_in):
        for name, entries in layer.content.word_lists.items():
            for position, entry in enumerate(map(normalize, entries)):
                alone = defaultdict(list, {name: [entry] if entry else []})
                try:
                    Units(alone)
                    tables(alone)
                except RuleError as error:
                    rules.word_lists[name].remove(entry)
                    yield layer.problem(("word_lists", name, position), str(error))


class _ExampleRunner:
    def __init__(self, rules: Rules, model: models.Model | None) -> None:
        self._rules = rules
        self._reader = reader_for(model, rules)
        self._classifier = Classifier(model, rules, self._reader, encoder=True)
        self._hints = HintMaker(rules)

    def problems(self) -> Iterator[Problem]:
        rules: list[schema.Rule] = [pattern.rule for pattern in self._rules.patterns]
        judges = {"examples": self._example, "counter_examples": self._counter_example, "like": self._like}
        for rule in rules + [rewrite.rule for rewrite in self._rules.rewrites]:
            for key, judge in judges.items():
                for position, text in enumerate(getattr(rule, key, ())):
                    try:
                        if isinstance(error := checked(text), QuestionError):
                            raise error
                        message = judge(rule, self._reader.read_all([text])[0])
                    except QAFrontError as failure:
                        message = str(failure)
                    if message:
                        yield _problem(self._rules, rule, message, key, position)

    def _is_built_in(self, rule: schema.Rule) -> bool:
        return self._rules.entries[rule.id].layer.source.built_in

    def _fires(self, rule: schema.Rule, reading: Reading) -> bool:
        if isinstance(rule, schema.Pattern):
            matched = any(pattern.rule is rule for pattern in reading.fired)
            # A built-in rule with if_form is a safety net: its examples hold whether or not this model needs it.
            barred = () if self._is_built_in(rule) else self._classifier.decide([reading])[0].applied_rules.barred
            return matched and rule not in barred
        return bool(
            self._hints.rewrites([rewrite for rewrite in self._rules.rewrites if rewrite.rule is rule], reading)
        )

    def _counter_example(self, rule: schema.Rule, reading: Reading) -> str | None:
        return f"fired wrongly on the counter-example {reading.raw!r}" if self._fires(rule, reading) else None

    def _like(self, rule: schema.Rule, reading: Reading) -> str | None:
        """These need not meet the rule's other conditions, but where they do, the rule should win."""
        return self._example(rule, reading) if self._fires(rule, reading) else None

    def _example(self, rule: schema.Rule, reading: Reading) -> str | None:
        if not self._fires(rule, reading):
            return f"missed the example {reading.raw!r}{self._what_was_seen(rule, reading)}"
        if not isinstance(rule, schema.Pattern) or not label_of(rule) or self._is_built_in(rule):
            return None
        [decision] = self._classifier.decide([reading])
        if decision.labels[0] == label_of(rule):
            return None
        winner, label = (
            decision.applied_rules.settled_by,
            "no label" if decision.labels[0] == NO_LABEL else decision.labels[0],
        )
        if winner is None:
            return f"its vote loses to {label} on {reading.raw!r}; give it a weight over 1, or let it decide"
        where = f" ({self._rules.entries[winner].where})" if winner in self._rules.entries else ""
        return f"shadowed by {winner}{where}, which gives {label} to the example {reading.raw!r}"

    def _what_was_seen(self, rule: schema.Rule, reading: Reading) -> str:
        pattern = next((pattern for pattern in self._rules.patterns if pattern.rule is rule), None)
        if pattern is None:
            return ""
        held, words = conditions(pattern, reading, self._classifier), reading.question.words
        [decision] = self._classifier.decide([reading])
        seen = [why_not(held) or f"if_label or if_form does not fit {decision.labels[0]}, {decision.form}"]
        if not (held.get("focus", True) and held.get("hypernym", True)):
            seen.append("there is no focus" if reading.focus is None else f"the focus is {words[reading.focus]!r}")
        if not held.get("hypernym", True) and reading.focus is not None:
            seen.append(f"its hypernyms are {', '.join(reading.hypernyms[:_HYPERNYMS_SHOWN]) or 'unknown'}")
        if not held.get("like", True):
            match = self._classifier.rule_effects.like[rule.id].judge(reading)
            seen.append(f"its similarity is {match.similarity:.2f}, and it needs {match.min_similarity:.2f}")
            seen += [f"the counter-example {match.counter_example!r} is nearer"] * bool(match.counter_example)
        if not held.get("tokens", True):
            seen.append(f"TEXT/TAG are {' '.join(map('/'.join, zip(words, reading.parse.tags, strict=True)))}")
        text = reading.match_input.text.lower() if reading.match_input.text.isupper() else reading.match_input.text
        if not held.get("regex", True) and text != reading.raw:
            seen.append(f"regexes see {text!r}")
        return f": {'; '.join(seen)}"
