"""The model that comes with the package: an SVM, and the encoder's second opinion on its close calls."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from qa_front import shipped
from qa_front.analysis import FORMS, NEEDS, NO_LABEL
from qa_front.classification.encoder import shipped_encoder
from qa_front.classification.features import Featurizer, Group
from qa_front.classification.linear import Floats, LinearModel, numbered, softmax
from qa_front.reading import Reading

ASKS = ("one", "several")
WEIGHT_STEP = 1 / 64  # weights are stored as bytes
_YES_NO, _OTHER = FORMS.index("yes_no"), FORMS.index("other")


class Opinion(NamedTuple):
    """A model's probabilities, with a row for each reading, before any rule has its say."""

    labels: Floats
    forms: Floats
    needs: Floats
    asks: Floats
    sources: list[str]  # what decided each row


class Factors(BaseModel):
    """Turn one task's scores into calibrated logits."""

    alone: float  # for the SVM by itself
    svm: float
    encoder: float


class ShippedCard(BaseModel):
    features: tuple[Group, ...]
    labels: tuple[str, ...]
    factors: tuple[Factors, ...]  # for the label, the form, the need, and how many things are asked
    # The SVM's probability below which the encoder is asked: of a plain wh-question, and of any other message.
    close_calls: tuple[float, float]


def task_columns(labels: Sequence[str]) -> list[slice]:
    """Where each task's scores are among the SVM's and the encoder's."""
    return [slice(*ends) for ends in pairwise(accumulate(map(len, (labels, FORMS, NEEDS, ASKS)), initial=0))]


def thresholds(close_calls: tuple[float, float], readings: Sequence[Reading]) -> Floats:
    return np.array([close_calls[not reading.is_plain] for reading in readings], np.float32)


@dataclass(frozen=True, eq=False)
class ShippedModel:
    card: ShippedCard
    svm: LinearModel
    trained_on: NDArray[np.uint64]  # digests of the questions, so that `evaluate` can warn of overlap

    @cached_property
    def _tasks(self) -> list[slice]:
        return task_columns(self.card.labels)

    @cached_property
    def _factors(self) -> Floats:
        """A row for each field of Factors, and a column for each score."""
        by_task = np.array([[f.alone, f.svm, f.encoder] for f in self.card.factors], np.float32)
        return by_task.repeat([task.stop - task.start for task in self._tasks], axis=0).T

    def opinion(self, readings: Sequence[Reading], *, encoder: bool) -> Opinion:
        readings = [reading.without_asides() for reading in readings]
        scores = self.svm.scores(readings)
        alone, of_svm, of_encoder = self._factors
        logits = alone * scores
        labels, forms, needs, asks = (softmax(logits[:, task]) for task in self._tasks)
        sources = ["svm"] * len(readings)
        if encoder:
            least = thresholds(self.card.close_calls, readings)
            close_label = labels.max(axis=1) < least
            asked = np.flatnonzero(close_label | self._is_close_otherwise(readings, labels, forms, needs, least))
            if len(asked):
                second_opinions = shipped_encoder().logits([readings[row].question for row in asked.tolist()])
                fused = of_svm * scores[asked] + of_encoder * second_opinions
                fused_labels, forms[asked], needs[asked], asks[asked] = (softmax(fused[:, t]) for t in self._tasks)
                # The other doubts can depend on the closing mark, and a label must not.
                labels[close_label] = fused_labels[close_label[asked]]
            for row in asked.tolist():
                sources[row] = "encoder"
        return Opinion(labels, forms, needs, asks, sources)

    def _is_close_otherwise(
        self, readings: Sequence[Reading], labels: Floats, forms: Floats, needs: Floats, least: Floats
    ) -> NDArray[np.bool_]:
        """Whether a message may ask several things or, having no label, may be routed in more than one way."""
        yes_no = forms[:, _YES_NO] / (forms[:, _YES_NO] + forms[:, _OTHER])
        is_unsure = np.maximum(yes_no, (1 - yes_no) * needs.max(axis=1)) < least
        has_no_label = labels.argmax(axis=1) == self.card.labels.index(NO_LABEL)
        is_close: NDArray[np.bool_] = (is_unsure & has_no_label) | [bool(r.question.parts) for r in readings]
        return is_close

    def save(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        (folder / "model.json").write_text(self.card.model_dump_json(indent=1))
        np.savez_compressed(
            folder / "arrays.npz",
            terms=np.frombuffer(json.dumps(list(self.svm.rows)).encode(), np.uint8),
            weights=np.round(self.svm.weights / WEIGHT_STEP).clip(-127, 127).astype(np.int8),
            bias=self.svm.bias,
            trained_on=self.trained_on,
        )

    @classmethod
    def load(cls, folder: Path) -> "ShippedModel":
        card = ShippedCard.model_validate_json((folder / "model.json").read_bytes())
        arrays = np.load(folder / "arrays.npz", allow_pickle=False)
        rows, weights = numbered(json.loads(arrays["terms"].tobytes())), arrays["weights"] * np.float32(WEIGHT_STEP)
        return cls(card, LinearModel(Featurizer(card.features), rows, weights, arrays["bias"]), arrays["trained_on"])


@cache
def shipped_model() -> ShippedModel:
    return ShippedModel.load(shipped.DATA / "svm")
