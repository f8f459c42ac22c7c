"""Compiles single rules, and reports what is wrong with each at its place in its file."""

import re
import string
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import regex
from regex import Pattern as Regex

from qa_front.analysis import NO_LABEL, UNTYPED_FORMS
from qa_front.lexicon import wordnet
from qa_front.rules import schema
from qa_front.rules.matching import CompiledPattern, RegexSource, Rewrite, compiled
from qa_front.rules.source import Layer, Place, did_you_mean
from qa_front.text.normalization import normalize

_SYNSET = re.compile(r".+\.n\.\d+")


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


class Compiler:
    def __init__(
        self, word_lists: Mapping[str, list[str]], labels: Mapping[str, object], classes: Collection[str]
    ) -> None:
        self._word_lists = word_lists
        self._labels = labels
        self._classes = classes

    def pattern(self, entry: Entry, rule: schema.Pattern) -> CompiledPattern:
        if not (rule.regex or rule.tokens or rule.focus or rule.hypernym or rule.like):
            entry.report("id", "a pattern needs a condition: regex, like, tokens, focus or hypernym (null is no value)")
        if "min_similarity" in rule.model_fields_set and not rule.like:
            entry.report("min_similarity", "min_similarity needs `like`")
        if rule.label is None and rule.form is None:
            entry.report("id", "a pattern needs a label or a form, or a need")
        elif rule.need and (rule.label or rule.form != "other"):
            entry.report("need", "only a message of the form other, which has no label, has a need; remove one of them")
        elif rule.label and self.is_label(entry, "label", rule.label) and rule.form in UNTYPED_FORMS:
            entry.report("form", f"a question of the form {rule.form} has no label; remove one of the two")
        self._check_classes(entry, "if_label", rule.if_label)
        tokens = None
        if rule.tokens:
            from qa_front.rules.tokens import TokenPattern  # `rules init` and `rules schema` need no spaCy

            try:
                tokens = TokenPattern(rule.tokens, lambda words: self.words(entry, "tokens", words))
            except ValueError as error:
                entry.report("tokens", f"bad token pattern: {error}")
        return CompiledPattern(
            rule=rule,
            built_in=entry.layer.source.built_in,
            regex=self.regex(entry, "regex", rule.regex, rule.case_sensitive),
            unless=self.regex(entry, "unless", rule.unless, rule.case_sensitive),
            tokens=tokens,
            focus=frozenset(self.focus_names(entry, "focus", rule.focus)),
            synsets=frozenset(self.synsets(entry, "hypernym", self.words(entry, "hypernym", rule.hypernym))),
        )

    def rewrite(self, entry: Entry, rule: schema.Rewrite) -> Rewrite:
        self._check_classes(entry, "labels", rule.labels)
        pattern = self.regex(entry, "regex", rule.regex)
        groups = {"statement", *re.findall(r"\(\?P?<(\w+)>", rule.regex or "")}
        for template in rule.templates:
            try:
                for _, group, spec, conversion in string.Formatter().parse(template):
                    if group is not None and (group not in groups or spec or conversion):
                        raise ValueError(f"braces may hold only {', '.join(sorted(groups))}")
            except ValueError as error:
                entry.report("templates", f"bad template {template!r}: {error}")
        return Rewrite(rule, pattern)

    def is_label(self, entry: Entry, key: str, label: str) -> bool:
        if label in self._classes:
            fine = ", ".join(name for name in self._labels if name.startswith(f"{label}:"))
            entry.report(key, f"{label} is a coarse class; choose one of {fine}")
        elif label not in self._labels:
            advice = did_you_mean(label, self._labels.keys() - set(self._classes), least=0.75)
            entry.report(key, f"unknown label {label!r}{advice or ';'} a new one is declared under 'labels:'")
        return label in self._labels and label not in self._classes

    def _check_classes(self, entry: Entry, key: str, labels: Sequence[str]) -> None:
        for label in labels:
            if label not in self._classes and label != NO_LABEL:
                self.is_label(entry, key, label)

    def focus_names(self, entry: Entry, key: str, words: Sequence[str]) -> list[str]:
        """The names to look a focus up by: in lower case, joined by "_", and also in the singular."""
        names = []
        for word in self.words(entry, key, words):
            name = word.lower().replace(" ", "_")
            if _SYNSET.fullmatch(name):
                names += self.synsets(entry, key, [name])
            elif re.search(r"[,|\\<]", name) or name.count("_") > 2:
                entry.report(key, f"{word!r} cannot be a focus: give one noun of up to three words, or a $list")
            else:
                names += name, wordnet.english().lemma(name) or name.removesuffix("s")
        return list(dict.fromkeys(names))

    def words(self, entry: Entry, key: str, words: Sequence[str]) -> list[str]:
        """The words, with each $name replaced by that list."""
        expanded = []
        for word in words:
            is_list = word.startswith("$") and len(word) > 1
            expanded += self._word_list(entry, key, word[1:]) if is_list else [normalize(word)]
        return expanded

    def _word_list(self, entry: Entry, key: str, name: str) -> list[str]:
        if name not in self._word_lists:
            entry.report(key, f"unknown word list {name!r}{did_you_mean(name, self._word_lists)}")
        elif not self._word_lists[name]:
            entry.report(key, f"the word list {name!r} is empty")
        return self._word_lists.get(name, [])

    def synsets(self, entry: Entry, key: str, names: Sequence[str]) -> list[str]:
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

    def regex(self, entry: Entry, key: str, text: str | None, cased: bool = False) -> Regex[str] | None:
        return None if text is None else _checked(entry, key, self._source(entry, key, text, cased))

    def answer_regex(self, entry: Entry, text: str) -> RegexSource | None:
        """A user's is compiled now, to report what is wrong with it. Most programs never use the built-in ones."""
        source = self._source(entry, "answer_regex", text, cased=False)
        return source if entry.layer.source.built_in or _checked(entry, "answer_regex", source) else None

    def _source(self, entry: Entry, key: str, text: str, cased: bool) -> RegexSource:
        lists = tuple((name, tuple(self._word_list(entry, key, name))) for name in re.findall(r"\\L<(\w+)>", text))
        flags = regex.MULTILINE | (0 if cased else regex.IGNORECASE)
        return RegexSource(unicodedata.normalize("NFC", text.rstrip("\n")), flags, lists)


def _checked(entry: Entry, key: str, source: RegexSource) -> Regex[str] | None:
    if "\b" in source.text:
        entry.report(key, r"in double quotes YAML turns \b into a backspace; put the regex in single quotes")
    for name in re.findall(r"(?<!\\)\$(\w+)", source.text):
        entry.report(key, rf"in a regex, $ is the end of a line; write \L<{name}> for a list, or \$ for the sign")
    try:
        return compiled(source)
    except (regex.error, ValueError, OverflowError, RecursionError) as error:
        entry.report(key, f"bad regex: {error}")
        return None
