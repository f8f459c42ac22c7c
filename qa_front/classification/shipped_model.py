"""The model that comes with the package: an SVM, and the encoders' second opinion on its close calls."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from qa_front import shipped
from qa_front.analysis import FORMS, NEEDS, NO_LABEL
from qa_front.classification.encoder import ENCODERS
from qa_front.classification.features import Featurizer, Group
from qa_front.classification.linear import Floats
from qa_front.classification.shipped_svm import ShippedSVM
from qa_front.classification.term_index import TermIndex
from qa_front.reading import Reading

CARD, ARRAYS = shipped.DATA / "svm" / "model.json", shipped.DATA / "svm" / "arrays.npz"
ASKS = ("one", "several")
_YES_NO, _OTHER = FORMS.index("yes_no"), FORMS.index("other")
# Off the logit of "no label": a real question that gets none may go unanswered. Twice as much would misroute more.
_NO_LABEL_HANDICAP = 0.5


class Opinion(NamedTuple):
    """A model's probabilities, with a row for each reading, before any rule has its say."""

    labels: Floats
    forms: Floats
    needs: Floats
    asks: Floats
    sources: list[str]  # what decided each row


class Step(BaseModel):
    """The SVM by itself, or together with the encoders that have been asked so far."""

    # For each of these models, what turns its scores into calibrated logits: for the label, the form, the need, and
    # how many things are asked.
    factors: tuple[tuple[float, ...], ...]
    # The probability below which a text goes on to the next step: a plain wh-question, and any other message.
    close_calls: tuple[float, float]


class ShippedCard(BaseModel):
    features: tuple[Group, ...]
    labels: tuple[str, ...]
    steps: tuple[Step, ...]


def task_columns(labels: Sequence[str]) -> list[slice]:
    """Where each task's scores are among the SVM's and an encoder's."""
    return [slice(*ends) for ends in pairwise(accumulate(map(len, (labels, FORMS, NEEDS, ASKS)), initial=0))]


@dataclass(frozen=True, eq=False)
class ShippedModel:
    card: ShippedCard
    svm: ShippedSVM
    trained_on: NDArray[np.uint64]  # digests of the questions, so that `evaluate` can warn of overlap

    @cached_property
    def _tasks(self) -> list[slice]:
        return task_columns(self.card.labels)

    @cached_property
    def _sizes(self) -> NDArray[np.intp]:
        return np.array([task.stop - task.start for task in self._tasks])

    @cached_property
    def _starts(self) -> NDArray[np.intp]:
        return np.array([task.start for task in self._tasks])

    @cached_property
    def _factors(self) -> list[Floats]:
        """For each step and model, with a column for each score."""
        return [np.array(step.factors, np.float32).repeat(self._sizes, axis=1) for step in self.card.steps]

    def opinion(self, readings: Sequence[Reading], *, encoder: bool) -> Opinion:
        readings = [reading.without_asides() for reading in readings]
        scores = self.svm.scores(readings)
        shares = self._shares(self._factors[0] * scores)
        sources = ["svm"] * len(readings)
        calls = dict.fromkeys(range(len(readings)), True)
        by_model = np.empty((len(readings), 1 + len(ENCODERS), scores.shape[1]), np.float32)
        by_model[:, 0] = scores
        for step, asked in enumerate(ENCODERS if encoder else (), start=1):
            if not (calls := self._close_calls(self.card.steps[step - 1], readings, shares, calls)):
                break
            rows = np.array(list(calls))
            by_model[rows, step] = asked.logits([readings[row].question for row in calls])
            fused = self._shares((self._factors[step] * by_model[rows, : step + 1]).sum(axis=1))
            for row, label_is_close, own in zip(calls, calls.values(), fused, strict=True):
                # The other doubts can depend on the closing mark, and a label must not: once clear, it stays.
                first = 0 if label_is_close else len(self.card.labels)
                shares[row, first:], sources[row] = own[first:], "encoder"
        labels, forms, needs, asks = (shares[:, task] for task in self._tasks)
        return Opinion(labels, forms, needs, asks, sources)

    def _shares(self, logits: Floats) -> Floats:
        """A softmax within each task, after the handicap has been taken off `logits` in place."""
        logits[:, self.card.labels.index(NO_LABEL)] -= _NO_LABEL_HANDICAP
        starts, sizes = self._starts, self._sizes
        odds: Floats = np.exp(logits - np.maximum.reduceat(logits, starts, axis=1).repeat(sizes, axis=1))
        odds /= np.add.reduceat(odds, starts, axis=1).repeat(sizes, axis=1)
        return odds

    def _close_calls(
        self, step: Step, readings: Sequence[Reading], shares: Floats, before: Mapping[int, bool]
    ) -> dict[int, bool]:
        """The rows that are still in doubt, and for each whether its label is."""
        _, forms, needs, _ = self._tasks
        no_label = self.card.labels.index(NO_LABEL)
        calls, highest = {}, np.maximum.reduceat(shares, self._starts, axis=1)[:, 0].tolist()
        for row, was_close in before.items():
            reading, best = readings[row], highest[row]
            least = step.close_calls[not reading.is_plain]
            if was_close and best < least:
                calls[row] = True
            elif reading.question.parts and step is self.card.steps[0]:  # the small encoder tells if it asks several
                calls[row] = False
            elif best == shares.item(row, no_label):  # it may be routed in more than one way
                share = shares[row].tolist()
                yes_no = share[forms][_YES_NO] / (share[forms][_YES_NO] + share[forms][_OTHER])
                if max(yes_no, (1 - yes_no) * max(share[needs])) < least:
                    calls[row] = False
        return calls


@cache
def shipped_model() -> ShippedModel:
    card = ShippedCard.model_validate_json(CARD.read_bytes())
    with np.load(ARRAYS) as arrays:
        rows = TermIndex(json.loads(arrays["terms"].tobytes()))
        svm = ShippedSVM(Featurizer(card.features), rows, arrays["weights"], arrays["bias"])
        return ShippedModel(card, svm, arrays["trained_on"])
