"""Accuracy, F1, confusions and calibration."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy import stats
from sklearn.metrics import precision_recall_fscore_support

from qa_front.analysis import NO_LABEL, coarse_of
from qa_front.analyzer import Analyzer
from qa_front.classification.shipped_model import shipped_model
from qa_front.evaluation.page import counted
from qa_front.files.labelled import Examples
from qa_front.text.normalization import digest

_BINS = 10  # of confidence
_CONFUSIONS_SHOWN = 10


@dataclass(frozen=True)
class Answer:
    question: str
    expected: str  # of several accepted labels, the one that came nearest
    predicted: str
    confidence: float
    focus: str | None
    decided_by: str

    @property
    def is_right(self) -> bool:
        return self.expected == self.predicted


class Figure(NamedTuple):
    name: str
    value: float
    scope: str  # what it covers, in words


@dataclass(frozen=True)
class Evaluation:
    questions: int
    untyped_questions: int  # those labelled `-`
    accuracy: float
    interval: tuple[float, float]
    coarse_accuracy: float
    coarse_interval: tuple[float, float]
    fine_accuracy: float
    fine_interval: tuple[float, float]
    untyped_accuracy: float | None
    macro_f1: float
    calibration_error: float
    seen_in_training: int
    unknown_labels: list[str]
    per_class: list[dict[str, Any]]
    confusions: list[dict[str, Any]]
    reliability: list[dict[str, Any]]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def figures(self) -> list[Figure]:
        """The headline. An accuracy that would only repeat the first is left out."""
        within = "{}; 95% interval {:.1%} to {:.1%}".format
        everything = f"all {self.questions:,} questions" if self.questions > 1 else "the 1 question"
        typed_count = self.questions - self.untyped_questions
        typed = f"the {typed_count:,} with a label" if self.untyped_questions else everything
        has_coarse = typed_count and has_classes(row["label"] for row in self.per_class)
        figures = [Figure("Accuracy", self.accuracy, within(everything, *self.interval))]
        if has_coarse:
            figures.append(Figure("Coarse accuracy", self.coarse_accuracy, within(typed, *self.coarse_interval)))
        if has_coarse and self.untyped_accuracy is not None:
            figures += [
                Figure("Fine accuracy", self.fine_accuracy, within(typed, *self.fine_interval)),
                Figure("Untyped accuracy", self.untyped_accuracy, f"the {self.untyped_questions:,} labelled -"),
            ]
        elif has_coarse:
            figures[0] = figures[0]._replace(name="Fine accuracy")
        return [
            *figures,
            Figure(
                "Macro-F1", self.macro_f1, f"the mean F1 of {counted(len(self.per_class), 'label')}, given or expected"
            ),
            Figure("Calibration error", self.calibration_error, f"{everything}; how far confidence is from accuracy"),
        ]

    @property
    def worst_first(self) -> list[dict[str, Any]]:
        """The classes by F1, and the larger of two equals first. Last come those that the file does not have."""
        return sorted(self.per_class, key=lambda row: (not row["support"], row["f1"], -row["support"]))

    @property
    def warnings(self) -> list[str]:
        seen = f"{self.seen_in_training} of the {self.questions} questions were in the training data"
        unknown = f"the model never gives these labels of the file: {', '.join(self.unknown_labels)}"
        return [text for text, applies in ((seen, self.seen_in_training), (unknown, self.unknown_labels)) if applies]


def has_classes(labels: Iterable[str]) -> bool:
    """Whether any is COARSE:fine, so that coarse accuracy means something."""
    return any(":" in label for label in labels)


def accuracy(expected: Sequence[str], predicted: Sequence[str]) -> tuple[float, float]:
    """Coarse and fine."""
    pairs = list(zip(expected, predicted, strict=True))
    return sum(coarse_of(a) == coarse_of(b) for a, b in pairs) / len(pairs), sum(a == b for a, b in pairs) / len(pairs)


def interval(share: float, count: int) -> tuple[float, float]:
    """Wilson's, at 95%."""
    low, high = stats.binomtest(round(share * count), count).proportion_ci(method="wilson")
    return float(low), float(high)


def answer_all(analyzer: Analyzer, examples: Examples) -> list[Answer]:
    questions, accepted, _ = examples.spelled_as(analyzer.rules.labels)
    answers = []
    for analysis, labels in zip(analyzer.analyze_many(questions), accepted, strict=True):
        predicted = analysis.label or NO_LABEL
        nearest = max(labels, key=lambda label: (label == predicted, coarse_of(label) == coarse_of(predicted)))
        answers.append(
            Answer(analysis.question, nearest, predicted, analysis.confidence, analysis.focus, analysis.decided_by)
        )
    return answers


def evaluate(analyzer: Analyzer, answers: Sequence[Answer]) -> Evaluation:
    """`accuracy` covers every question; coarse and fine, those that have a label; `untyped_accuracy`, the rest."""
    typed = [answer for answer in answers if answer.expected != NO_LABEL] or answers
    untyped = [answer.is_right for answer in answers if answer.expected == NO_LABEL]
    coarse, fine = accuracy([a.expected for a in typed], [a.predicted for a in typed])
    expected, predicted = [a.expected for a in answers], [a.predicted for a in answers]
    _, overall = accuracy(expected, predicted)
    labels = sorted({*expected, *predicted})
    columns = precision_recall_fscore_support(expected, predicted, labels=labels, average=None, zero_division=0)
    keys = "label", "precision", "recall", "f1", "support"
    per_class = [dict(zip(keys, row, strict=True)) for row in zip(labels, *(c.tolist() for c in columns), strict=True)]
    confused = Counter((answer.expected, answer.predicted) for answer in answers if not answer.is_right)
    reliability = _reliability(answers)
    models = [analyzer.classifier.trained or shipped_model(), *filter(None, [analyzer.model])]
    trained_on = np.concatenate([model.trained_on for model in models])
    return Evaluation(
        questions=len(answers),
        untyped_questions=len(untyped),
        accuracy=overall,
        interval=interval(overall, len(answers)),
        coarse_accuracy=coarse,
        coarse_interval=interval(coarse, len(typed)),
        fine_accuracy=fine,
        fine_interval=interval(fine, len(typed)),
        untyped_accuracy=sum(untyped) / len(untyped) if untyped else None,
        macro_f1=float(np.mean(columns[2])),
        calibration_error=sum(abs(b["confidence"] - b["accuracy"]) * b["questions"] for b in reliability)
        / len(answers),
        seen_in_training=int(np.isin(np.array([digest(a.question) for a in answers], np.uint64), trained_on).sum()),
        unknown_labels=sorted(
            set(expected) - {*predicted, *(label for model in models for label in model.card.labels)}
        ),
        per_class=per_class,
        confusions=[
            {"expected": a, "predicted": b, "count": count} for (a, b), count in confused.most_common(_CONFUSIONS_SHOWN)
        ],
        reliability=reliability,
    )


def _reliability(answers: Sequence[Answer]) -> list[dict[str, Any]]:
    bins: list[list[Answer]] = [[] for _ in range(_BINS)]
    for answer in answers:
        bins[min(int(answer.confidence * _BINS), _BINS - 1)].append(answer)
    return [
        {
            "confidence": sum(answer.confidence for answer in group) / len(group),
            "accuracy": sum(answer.is_right for answer in group) / len(group),
            "questions": len(group),
        }
        for group in bins
        if group
    ]
