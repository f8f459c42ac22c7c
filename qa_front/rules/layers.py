"""Lays rule files over one another, and compiles the result."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from qa_front.analysis import NO_LABEL, coarse_of
from qa_front.errors import RuleError
from qa_front.rules import schema
from qa_front.rules.compiler import Compiler, Entry
from qa_front.rules.matching import RegexSource
from qa_front.rules.source import BROKEN_RULE, Layer, Place, Source, built_in_sources, did_you_mean
from qa_front.text.normalization import normalize

_FOR_ANY_LANGUAGE = "taxonomy", "units", "ranges"


class FocusLabel(NamedTuple):
    key: str
    label: str
    built_in: bool
    where: str


class Rules:
    """The rules in force. A later source overrides an earlier one; `problems` lists what had to be left out."""

    def __init__(self, sources: Sequence[Source], model_labels: Collection[str] = (), lang: str = "en") -> None:
        self.layers = [Layer.read(source) for source in sources]
        self.fingerprint = _digest(sources)
        self.word_lists: dict[str, list[str]] = {}
        self.spellings: dict[str, str] = {}
        self.head_table: dict[str, list[schema.HeadSearch]] = {}
        self.labels = {label: schema.Label() for label in model_labels}
        self.focus_labels: dict[str, FocusLabel] = {}
        self.answer_regexes: dict[str, RegexSource] = {}
        self.entries: dict[str, Entry] = {}
        for layer in self.layers:
            self._add_words(layer)
            self.head_table |= layer.content.head_table
        self._classes = {coarse_of(label) for label in model_labels if ":" in label}
        self._compiler = Compiler(self.word_lists, self.labels, self._classes)
        for layer in self.layers:
            self._add_labels(layer)
        for layer in self.layers:
            self._add_focus_labels(layer)
        rules = self._layered_rules()
        self.patterns = [
            self._compiler.pattern(self.entries[rule.id], rule) for rule in rules if isinstance(rule, schema.Pattern)
        ]
        self.rewrites = [
            self._compiler.rewrite(self.entries[rule.id], rule) for rule in rules if isinstance(rule, schema.Rewrite)
        ]
        for pattern in self.patterns:
            if pattern.rule.like and lang != "en":
                self.entries[pattern.rule.id].report(
                    "like", "`like` uses the sentence encoder, which knows only English"
                )
        self.problems = [problem for layer in self.layers for problem in sorted(layer.problems, key=lambda p: p.line)]
        broken = {problem.rule for problem in self.problems}
        self.patterns = [pattern for pattern in self.patterns if pattern.rule.id not in broken]
        self.rewrites = [rewrite for rewrite in self.rewrites if rewrite.rule.id not in broken]

    def checked(self) -> "Rules":
        if self.problems:
            more = f" (and {len(self.problems) - 1} more: run `qa-front rules check`)" * (len(self.problems) > 1)
            raise RuleError(f"{self.problems[0]}{more}")
        return self

    def lower_case_lists(self) -> dict[str, list[str]]:
        return {name: [word.lower() for word in words] for name, words in self.word_lists.items()}

    def label(self, name: str) -> schema.Label:
        """A label's fields, with its coarse class filling the gaps in its hints."""
        hints = self.labels.get(coarse_of(name), schema.Label()).model_copy(update={"name": None, "description": None})
        return _overlay(hints, self.labels.get(name, schema.Label()))

    def _add_words(self, layer: Layer) -> None:
        for name, words in layer.content.word_lists.items():
            self.word_lists.setdefault(name, []).extend(filter(None, map(normalize, words)))
        for typed, meant in layer.content.spellings.items():
            if normalize(typed) and normalize(meant):
                self.spellings[normalize(typed).lower()] = normalize(meant)
            else:
                layer.report(("spellings", typed), "a spelling needs words on both sides; emoji are dropped earlier")

    def _add_labels(self, layer: Layer) -> None:
        for name, label in layer.content.labels.items():
            entry = Entry(layer, ("labels", name))
            if label.synsets:
                label = label.model_copy(update={"synsets": self._compiler.synsets(entry, "synsets", label.synsets)})
            if layer.source.built_in and ":" not in name:
                self._classes.add(name)
            if name not in self.labels and coarse_of(name) not in self._classes:
                classes = ", ".join(sorted(self._classes))
                layer.report(entry.place, f"a new label is COARSE:fine, and {name!r} is under none of {classes}")
            elif twin := name not in self.labels and [known for known in self.labels if known.lower() == name.lower()]:
                layer.report(entry.place, f"{name!r} differs from the label {twin[0]} only in case")
            else:
                self.labels[name] = _overlay(self.labels.get(name, schema.Label()), label)
            if label.answer_regex is not None and (source := self._compiler.answer_regex(entry, label.answer_regex)):
                self.answer_regexes[name] = source

    def _add_focus_labels(self, layer: Layer) -> None:
        for key, label in layer.content.focus_labels.items():
            entry = Entry(layer, ("focus_labels", key))
            if label != "off" and not self._compiler.is_label(entry, key, label):
                continue
            for name in self._compiler.focus_names(entry, key, [key]):
                if label == "off":
                    self.focus_labels.pop(name, None)
                else:
                    self.focus_labels[name] = FocusLabel(key, label, layer.source.built_in, entry.where)

    def _layered_rules(self) -> list[schema.Rule]:
        """Enabled rules, strongest first: later layers before earlier ones, and each file from the top."""
        rules: dict[str, schema.Rule] = {}
        for layer in self.layers:
            own: dict[str, schema.Rule] = {}
            for place, rule in _rules_in(layer):
                if rule.id in own:
                    layer.report(
                        place, f"duplicate id: it is already on line {layer.line(self.entries[rule.id].place)}"
                    )
                    continue
                if not rule.enabled and rule.id not in rules and rule.model_fields_set <= {"id", "enabled"}:
                    layer.report(place, f"there is no earlier rule to switch off{did_you_mean(rule.id, rules)}")
                own[rule.id] = rule
                self.entries[rule.id] = Entry(layer, place)
            rules = own | {name: rule for name, rule in rules.items() if name not in own}
        return [rule for rule in rules.values() if rule.enabled]


def layered(sources: Sequence[Source], model_labels: Iterable[str] = (), lang: str = "en") -> Rules:
    """The sources over the built-in rules. Of those, other languages take only the taxonomy and the hints' numbers."""
    built_in = [s for s in built_in_sources() if lang == "en" or Path(s.name).stem in _FOR_ANY_LANGUAGE]
    return Rules([*built_in, *sources], [label for label in dict.fromkeys(model_labels) if label != NO_LABEL], lang)


def _digest(sources: Sequence[Source]) -> str:
    return hashlib.sha256("\0".join(source.text for source in sources).encode()).hexdigest()[:16]


def _overlay(below: schema.Label, above: schema.Label) -> schema.Label:
    return below.model_copy(update=above.model_dump(exclude_none=True))


def _rules_in(layer: Layer) -> Iterator[tuple[Place, schema.Rule]]:
    for section, rules in (("patterns", layer.content.patterns), ("rewrites", layer.content.rewrites)):
        yield from (((section, i), rule) for i, rule in enumerate(rules) if rule.id != BROKEN_RULE["id"])
