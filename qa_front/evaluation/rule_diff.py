"""What a rule file does to a set of questions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from qa_front.analyzer import Analyzer
from qa_front.batching import in_portions
from qa_front.classification import model as models
from qa_front.classification.classifier import Decision
from qa_front.classification.extension import Extension
from qa_front.classification.rule_effects import label_of
from qa_front.files.labelled import Examples
from qa_front.reading import Reading
from qa_front.rules import matching
from qa_front.rules.source import StrPath, rule_files, sources_of, user_rule_files
from qa_front.text.normalization import normalize
from qa_front.text.spelling import Speller

_OUTCOMES = {(False, True): "fixed", (True, False): "broken"}  # by whether the label was right, and is


@dataclass(frozen=True)
class Change:
    question: str
    before: str
    after: str
    expected: str | None
    decided_by: str
    outcome: str  # "fixed", "broken", or "changed" where it is neither


@dataclass(frozen=True)
class RuleScore:
    id: str
    matches: int
    coverage: float
    precision: float | None  # of its label on the questions that it matches, whether or not it wins there
    changed: int
    fixed: int
    broken: int


@dataclass(frozen=True)
class Diff:
    questions: int
    labelled: bool
    fixed: int
    broken: int
    accuracy_before: float | None
    accuracy_after: float | None
    unknown_labels: list[str]  # of the file; no question can be given these
    changes: list[Change]
    rules: list[RuleScore]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def diff_rules(
    path: StrPath,
    examples: Examples,
    *,
    rules: Iterable[StrPath] = (),
    model: StrPath | None = None,
    encoder: bool = True,
) -> Diff:
    edited = rule_files(path)
    # QA_FRONT_RULES may name the edited file too, which would hide every change.
    kept = [file for file in user_rule_files(rules) if file.resolve() not in {file.resolve() for file in edited}]
    own = None if model is None else models.load(model)
    before, after = (Analyzer.from_parts(sources_of(files), own, encoder=encoder) for files in (kept, kept + edited))
    questions, accepted, _ = examples.spelled_as(after.rules.labels)
    labelled = any(accepted)

    changes, right_before = [], 0
    hits: defaultdict[str, list[bool | None]] = defaultdict(list)
    decisions = dict(_decisions(before, after, list(dict.fromkeys(questions))))
    for question, expected in zip(questions, accepted, strict=True):
        was, new = decisions[question]
        now = new.labels[0]
        right_before += was in expected
        if was != now:
            outcome = _OUTCOMES.get((was in expected, now in expected), "changed")
            changes.append(Change(question, was, now, "|".join(expected) or None, new.decided_by, outcome))
        for rule in new.applied_rules.applied:
            hits[rule.id].append(label_of(rule) in expected if labelled and label_of(rule) else None)
    changes.sort(key=lambda change: change.outcome)
    fixed, broken = _count(changes, "fixed"), _count(changes, "broken")

    earlier = {pattern.rule.id: pattern.rule for pattern in before.rules.patterns}
    names = [pattern.rule.id for pattern in after.rules.patterns if earlier.get(pattern.rule.id) != pattern.rule]
    names += [
        f"focus:{entry.key}"
        for key, entry in after.rules.focus_labels.items()
        if before.rules.focus_labels.get(key) != entry
    ]
    return Diff(
        questions=len(questions),
        labelled=labelled,
        fixed=fixed,
        broken=broken,
        accuracy_before=right_before / len(questions) if labelled else None,
        accuracy_after=(right_before + fixed - broken) / len(questions) if labelled else None,
        unknown_labels=sorted({label for labels in accepted for label in labels} - {*after.classifier.labels}),
        changes=changes,
        rules=[_score(name, hits[name], changes, len(questions)) for name in dict.fromkeys(names)],
    )


def _decisions(before: Analyzer, after: Analyzer, questions: list[str]) -> Iterator[tuple[str, tuple[str, Decision]]]:
    """Each question's label before, and its decision after. Only those that the edit touches are analysed twice."""
    edit = _Edit(before, after)
    for batch in in_portions(questions):
        readings = after.reader.read_all(batch)
        new = after.classifier.decide(readings)
        touched = [
            reading.raw for reading, decision in zip(readings, new, strict=True) if edit.touches(reading, decision)
        ]
        old = dict(zip(touched, before.classifier.decide(before.reader.read_all(touched)), strict=True))
        for question, decision in zip(batch, new, strict=True):
            yield question, (old.get(question, decision).labels[0], decision)


class _Edit:
    """What differs between two analyzers, of which the second has more rule files."""

    def __init__(self, before: Analyzer, after: Analyzer) -> None:
        old, new = before.rules, after.rules
        added = [layer.source for layer in new.layers[len(old.layers) :]]
        self._ids = {name for name, entry in new.entries.items() if entry.layer.source in added}
        self._replaced = [pattern for pattern in old.patterns if pattern.rule.id in self._ids]
        self._focus_labels = set(new.focus_labels.values()) - set(old.focus_labels.values())
        self._spellers = [Speller(old.spellings), Speller(new.spellings)] if old.spellings != new.spellings else []
        self._touches_all = (
            old.head_table != new.head_table
            or any(new.word_lists[name] != words for name, words in old.word_lists.items())
            or not old.focus_labels.keys() <= new.focus_labels.keys()
            or any(pattern.tokens for pattern in self._replaced)
        )
        if isinstance(after.model, Extension):  # its examples have a say in every label
            examples = after.reader.read_all([question for question, _ in after.model.card.examples])
            self._touches_all |= any(map(self._changes_evidence, examples))

    def touches(self, reading: Reading, decision: Decision) -> bool:
        applied = decision.applied_rules.applied
        return self._touches_all or any(rule.id in self._ids for rule in applied) or self._changes_evidence(reading)

    def _changes_evidence(self, reading: Reading) -> bool:
        return (
            reading.focus_label in self._focus_labels
            or bool(matching.fired(self._replaced, reading.match_input))
            or len({speller.respell(normalize(reading.raw))[0] for speller in self._spellers}) > 1
        )


def _count(changes: list[Change], outcome: str) -> int:
    return sum(change.outcome == outcome for change in changes)


def _score(name: str, hits: list[bool | None], changes: list[Change], questions: int) -> RuleScore:
    own = [change for change in changes if change.decided_by == f"rule:{name}"]
    precision = hits.count(True) / len(hits) if hits and None not in hits else None
    return RuleScore(
        name, len(hits), len(hits) / questions, precision, len(own), _count(own, "fixed"), _count(own, "broken")
    )
