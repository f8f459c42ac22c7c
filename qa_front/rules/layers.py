"""Lays rule files over one another, and compiles the result."""

import hashlib
import re
import string
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import regex

from qa_front import wordnet
from qa_front.analysis import NO_LABEL, UNTYPED_FORMS, coarse_of
from qa_front.errors import RuleError
from qa_front.rules import schema
from qa_front.rules.matching import Pattern, Rewrite
from qa_front.rules.source import BROKEN_RULE, Layer, Place, Source, built_in_sources, did_you_mean
from qa_front.text import normalize

_SYNSET = re.compile(r".+\.n\.\d+")


class FocusLabel(NamedTuple):
    key: str
    label: str
    built_in: bool
    where: str


class Entry(NamedTuple):
    """A rule, and where it stands."""

    layer: Layer
    place: Place

    @property
    def where(self) -> str:
        source = self.layer.source
        return f"{f'rules/{Path(source.name).name}' if source.built_in else source.name}:{self.layer.line(self.place)}"

    def report(self, key: str, message: str) -> None:
        self.layer.report((*self.place, key), message)


class Rules:
    """The rules in force. A later source overrides an earlier one; `problems` lists what had to be left out."""

    def __init__(self, sources: Sequence[Source], model_labels: Collection[str] = ()) -> None:
        self.layers = [Layer.read(source) for source in sources]
        self.fingerprint = _digest(sources)
        self.built_in_digest = _digest([source for source in sources if source.built_in])
        self.word_lists: dict[str, list[str]] = {}
        self.spellings: dict[str, str] = {}
        self.head_table: dict[str, list[schema.HeadSearch]] = {}
        self.labels = {label: schema.Label() for label in model_labels}
        self.focus_labels: dict[str, FocusLabel] = {}
        self.answer_regexes: dict[str, regex.Pattern[str]] = {}
        self.entries: dict[str, Entry] = {}
        for layer in self.layers:
            self._add_words(layer)
            self.head_table |= layer.content.head_table
        self._classes = {coarse_of(label) for label in model_labels if ":" in label}
        for layer in self.layers:
            self._add_labels(layer)
        for layer in self.layers:
            self._add_focus_labels(layer)
        rules = self._layered_rules()
        self.patterns = [self._pattern(rule) for rule in rules if isinstance(rule, schema.Pattern)]
        self.rewrites = [self._rewrite(rule) for rule in rules if isinstance(rule, schema.Rewrite)]
        self.problems = [problem for layer in self.layers for problem in sorted(layer.problems, key=lambda p: p.line)]
        broken = {problem.rule for problem in self.problems}
        self.patterns = [pattern for pattern in self.patterns if pattern.rule.id not in broken]
        self.rewrites = [rewrite for rewrite in self.rewrites if rewrite.rule.id not in broken]

    def checked(self) -> "Rules":
        if self.problems:
            more = f" (and {len(self.problems) - 1} more: run `qa-front rules check`)" * (len(self.problems) > 1)
            raise RuleError(f"{self.problems[0]}{more}")
        return self

    def label(self, name: str) -> schema.Label:
        """A label's fields, with its coarse class filling the gaps."""
        return _overlay(self.labels.get(coarse_of(name), schema.Label()), self.labels.get(name, schema.Label()))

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
            if layer.source.built_in and ":" not in name:
                self._classes.add(name)
            if name not in self.labels and coarse_of(name) not in self._classes:
                classes = ", ".join(sorted(self._classes))
                layer.report(entry.place, f"a new label is COARSE:fine, and {name!r} is under none of {classes}")
            elif twin := name not in self.labels and [known for known in self.labels if known.lower() == name.lower()]:
                layer.report(entry.place, f"{name!r} differs from the label {twin[0]} only in case")
            else:
                self.labels[name] = _overlay(self.labels.get(name, schema.Label()), label)
            if not layer.source.built_in:
                self._synsets(entry, "synsets", label.synsets or [])
            if compiled := self._regex(entry, "answer_regex", label.answer_regex):
                self.answer_regexes[name] = compiled

    def _add_focus_labels(self, layer: Layer) -> None:
        for key, label in layer.content.focus_labels.items():
            entry, name = Entry(layer, ("focus_labels", key)), normalize(key).lower().replace(" ", "_")
            if _SYNSET.fullmatch(name) and not self._synsets(entry, key, [name]):
                continue
            if label == "off":
                self.focus_labels.pop(name, None)
            elif self._is_label(entry, key, label):
                self.focus_labels[name] = FocusLabel(name, label, layer.source.built_in, entry.where)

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

    def _pattern(self, rule: schema.Pattern) -> Pattern:
        entry = self.entries[rule.id]
        if not (rule.regex or rule.tokens or rule.focus or rule.hypernym):
            entry.report("id", "a pattern needs a condition: regex, tokens, focus or hypernym")
        if rule.label is None and rule.form is None:
            entry.report("id", "a pattern needs a label or a form")
        elif rule.label and self._is_label(entry, "label", rule.label) and rule.form in UNTYPED_FORMS:
            entry.report("form", f"a question of the form {rule.form} has no label; remove one of the two")
        tokens = None
        if rule.tokens:
            from qa_front.rules.tokens import TokenPattern  # only these rules need spaCy

            try:
                tokens = TokenPattern(rule.tokens, lambda words: self._words(entry, "tokens", words))
            except ValueError as error:
                entry.report("tokens", f"bad token pattern: {error}")
        return Pattern(
            rule=rule,
            built_in=entry.layer.source.built_in,
            regex=self._regex(entry, "regex", rule.regex, rule.case_sensitive),
            unless=self._regex(entry, "unless", rule.unless, rule.case_sensitive),
            tokens=tokens,
            focus=frozenset(word.lower().replace(" ", "_") for word in self._words(entry, "focus", rule.focus)),
            synsets=frozenset(self._synsets(entry, "hypernym", self._words(entry, "hypernym", rule.hypernym))),
        )

    def _rewrite(self, rule: schema.Rewrite) -> Rewrite:
        entry = self.entries[rule.id]
        for label in rule.labels:
            if label not in self._classes:
                self._is_label(entry, "labels", label)
        compiled = self._regex(entry, "regex", rule.regex)
        groups = {"statement", *re.findall(r"\(\?P?<(\w+)>", rule.regex or "")}
        for template in rule.templates:
            try:
                for _, group, spec, conversion in string.Formatter().parse(template):
                    if group is not None and (group not in groups or spec or conversion):
                        raise ValueError(f"braces may hold only {', '.join(sorted(groups))}")
            except ValueError as error:
                entry.report("templates", f"bad template {template!r}: {error}")
        return Rewrite(rule, entry.layer.source.built_in, compiled)

    def _is_label(self, entry: Entry, key: str, label: str) -> bool:
        if label in self._classes:
            fine = ", ".join(name for name in self.labels if name.startswith(f"{label}:"))
            entry.report(key, f"{label} is a coarse class; choose one of {fine}")
        elif label not in self.labels:
            advice = did_you_mean(label, self.labels.keys() - self._classes)
            entry.report(key, f"unknown label {label!r}{advice or ';'} a new one is declared under 'labels:'")
        return label in self.labels and label not in self._classes

    def _words(self, entry: Entry, key: str, words: Sequence[str]) -> list[str]:
        """The words, with each $name replaced by that list."""
        expanded = []
        for word in words:
            is_list = word.startswith("$") and len(word) > 1
            expanded += self._word_list(entry, key, word[1:]) if is_list else [normalize(word)]
        return expanded

    def _word_list(self, entry: Entry, key: str, name: str) -> list[str]:
        if name not in self.word_lists:
            entry.report(key, f"unknown word list {name!r}{did_you_mean(name, self.word_lists)}")
        elif not self.word_lists[name]:
            entry.report(key, f"the word list {name!r} is empty")
        return self.word_lists.get(name, [])

    def _synsets(self, entry: Entry, key: str, names: Sequence[str]) -> list[str]:
        """The synsets of these names. A plain noun stands for all of its senses."""
        nouns = wordnet.english()
        synsets = []
        for name in names:
            noun = nouns.lemma(re.sub(r"\.n\.\d+$", "", name).lower().replace(" ", "_"))
            senses = nouns.senses(noun) if noun else []
            if not senses:
                entry.report(key, f"WordNet has no noun {name!r}")
            elif _SYNSET.fullmatch(name) and name not in senses:
                entry.report(key, f"WordNet has no synset {name!r}; that noun's senses are {', '.join(senses)}")
            else:
                synsets += [name] if name in senses else senses
        return synsets

    def _regex(self, entry: Entry, key: str, text: str | None, cased: bool = False) -> regex.Pattern[str] | None:
        if text is None:
            return None
        if "\b" in text:
            entry.report(key, r"in double quotes YAML turns \b into a backspace; put the regex in single quotes")
        lists: dict[str, Any] = {name: self._word_list(entry, key, name) for name in re.findall(r"\\L<(\w+)>", text)}
        flags = regex.MULTILINE | (0 if cased else regex.IGNORECASE)
        try:
            return regex.compile(unicodedata.normalize("NFC", text.rstrip("\n")), flags, cache_pattern=False, **lists)
        except (regex.error, ValueError, OverflowError, RecursionError) as error:
            entry.report(key, f"bad regex: {error}")
            return None


def layered(sources: Sequence[Source], model_labels: Iterable[str] = (), lang: str = "en") -> Rules:
    """The sources over the built-in rules. Of those, other languages take only the taxonomy and its word lists."""
    built_in = [s for s in built_in_sources() if lang == "en" or Path(s.name).stem in ("taxonomy", "units")]
    return Rules([*built_in, *sources], [label for label in dict.fromkeys(model_labels) if label != NO_LABEL])


def _digest(sources: Sequence[Source]) -> str:
    return hashlib.sha256("\0".join(source.text for source in sources).encode()).hexdigest()[:16]


def _overlay(below: schema.Label, above: schema.Label) -> schema.Label:
    return below.model_copy(update=above.model_dump(exclude_none=True))


def _rules_in(layer: Layer) -> Iterator[tuple[Place, schema.Rule]]:
    for section, rules in (("patterns", layer.content.patterns), ("rewrites", layer.content.rewrites)):
        yield from (((section, i), rule) for i, rule in enumerate(rules) if rule.id != BROKEN_RULE["id"])
