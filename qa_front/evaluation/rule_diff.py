"""What a rule file does to a set of questions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any

from qa_front.analyzer import BATCH_SIZE, Analyzer
from qa_front.classification import model as models
from qa_front.classification.classifier import Decision
from qa_front.classification.rule_effects import label_of
from qa_front.files.labelled import Examples
from qa_front.rules.source import StrPath, rule_files, sources_of, user_rule_files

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
    decisions = _verdicts(before, questions), _verdicts(after, questions)
    for question, expected, old, new in zip(questions, accepted, *decisions, strict=True):
        was, now = old.labels[0], new.labels[0]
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


def _verdicts(analyzer: Analyzer, questions: list[str]) -> Iterator[Decision]:
    for start in range(0, len(questions), BATCH_SIZE):
        yield from analyzer.classifier.decide(analyzer.reader.read_all(questions[start : start + BATCH_SIZE]))


def _count(changes: list[Change], outcome: str) -> int:
    return sum(change.outcome == outcome for change in changes)


def _score(name: str, hits: list[bool | None], changes: list[Change], questions: int) -> RuleScore:
    own = [change for change in changes if change.decided_by == f"rule:{name}"]
    precision = hits.count(True) / len(hits) if hits and None not in hits else None
    return RuleScore(
        name, len(hits), len(hits) / questions, precision, len(own), _count(own, "fixed"), _count(own, "broken")
    )
