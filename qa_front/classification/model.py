"""A trained linear model: a JSON card, and arrays. Nothing in it is code."""

import hashlib
import io
import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, ValidationError

from qa_front.analysis import Form, coarse_of
from qa_front.classification.features import Featurizer, Group, Tokens
from qa_front.classification.linear import Floats, LinearModel, Weighting, numbered
from qa_front.errors import ModelError
from qa_front.reading import Reading

FORMAT_VERSION = 1

_CARD = "model.json"
_OWN_FILE = re.compile(r"arrays-[0-9a-f]{16}\.npz|model\.json\.new")


class Card(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    format: Literal["qa_front"] = "qa_front"
    format_version: int = FORMAT_VERSION
    lang: str = "en"
    classifier: str = "svm"
    features: tuple[Group, ...]
    tokens: Tokens = "word"
    subword_tokenizer: str | None = None
    weighting: Weighting = "binary"
    # The columns of the weights: labels, then forms, then coarse classes (in a coarse-then-fine model).
    labels: tuple[str, ...]
    forms: tuple[Form, ...] = ()
    classes: tuple[str, ...] = ()
    sharpness: float = 1.0  # turns scores into calibrated logits
    fusion: None = None
    examples: tuple[tuple[str, str], ...] = ()  # questions and labels; with these, it extends the shipped model
    built_in_rules: str = ""  # their digest at the time of training
    rule_files: tuple[tuple[str, str], ...] = ()  # the name and text of each of the user's
    arrays: str = ""  # their digest


@dataclass(frozen=True, eq=False)
class Model:
    card: Card
    rows: dict[str, int]  # each term's row of the weights, in order
    weights: Floats
    bias: Floats
    term_weights: Floats  # IDF or entropy; empty for binary and count
    trained_on: NDArray[np.uint64]  # digests of the questions, so that `evaluate` can warn of overlap

    @cached_property
    def linear(self) -> LinearModel:
        featurizer = Featurizer(self.card.features, self.card.tokens, self.card.subword_tokenizer)
        return LinearModel(featurizer, self.rows, self.weights, self.bias, self.card.weighting, self.term_weights)

    def scores_of(self, readings: Sequence[Reading]) -> Floats:
        return self.linear.scores(readings)

    def label_logits(self, scores: Floats) -> Floats:
        return self.card.sharpness * label_scores(scores, self.card)

    def save(self, folder: Path) -> None:
        """Writes the card last and in one step, so that an interrupted run leaves the earlier model whole."""
        check_destination(folder)
        buffer = io.BytesIO()
        terms = np.frombuffer(json.dumps(list(self.rows)).encode(), np.uint8)
        weights = self.weights.astype(np.float16)
        np.savez_compressed(
            buffer,
            terms=terms,
            weights=weights,
            bias=self.bias,
            term_weights=self.term_weights,
            trained_on=self.trained_on,
        )
        card = self.card.model_copy(update={"arrays": _digest(buffer.getvalue())})
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for name, data in (
                (_arrays_name(card), buffer.getvalue()),
                (_CARD, card.model_dump_json(indent=1).encode()),
            ):
                (folder / f"{_CARD}.new").write_bytes(data)
                (folder / f"{_CARD}.new").replace(folder / name)
            for stale in folder.iterdir():
                if _OWN_FILE.fullmatch(stale.name) and stale.name != _arrays_name(card):
                    stale.unlink()
        except OSError as error:
            raise ModelError(f"cannot write the model to {folder}: {error.strerror}") from error


def label_scores(scores: Floats, card: Card) -> Floats:
    """The labels' columns. Coarse-then-fine: a class's best label takes its score, and the others fall behind it."""
    fine = scores[:, : len(card.labels)]
    if card.classes:
        fine = fine.copy()
        for column, name in enumerate(card.classes, start=len(card.labels) + len(card.forms)):
            members = [i for i, label in enumerate(card.labels) if coarse_of(label) == name]
            fine[:, members] += scores[:, [column]] - fine[:, members].max(axis=1, keepdims=True)
    return fine


def check_destination(folder: Path) -> None:
    """A model may go into a new or empty folder, or replace another model, even a damaged one."""
    if not folder.exists():
        return
    names = [path.name for path in folder.iterdir()] if folder.is_dir() else None
    if names is None or (names and not any(map(_OWN_FILE.fullmatch, names))):
        raise ModelError(f"{folder} exists and is not a model; choose another folder")


def load(folder: str | os.PathLike[str]) -> Model:
    folder = Path(folder).expanduser()
    card = _read_card(folder)
    damaged = f"the model in {folder} is damaged: {{}}; copy or train it again"
    try:
        data = (folder / _arrays_name(card)).read_bytes()
    except OSError as error:
        raise ModelError(damaged.replace("{}", f"{_arrays_name(card)} cannot be read")) from error
    if _digest(data) != card.arrays:
        raise ModelError(damaged.replace("{}", f"{_arrays_name(card)} has changed"))
    arrays = np.load(io.BytesIO(data), allow_pickle=False)
    if len(arrays["bias"]) != len(card.labels + card.forms + card.classes) or {e[1] for e in card.examples} - {
        *card.labels
    }:
        raise ModelError(damaged.replace("{}", f"the labels in {_CARD} do not fit the weights"))
    terms, weights = numbered(json.loads(arrays["terms"].tobytes())), arrays["weights"].astype(np.float32)
    return Model(card, terms, weights, arrays["bias"], arrays["term_weights"], arrays["trained_on"])


def _read_card(folder: Path) -> Card:
    try:
        fields = json.loads((folder / _CARD).read_bytes())
        if fields["format"] == "qa_front" and fields["format_version"] > FORMAT_VERSION:
            raise ModelError(
                f"the model in {folder} has format {fields['format_version']}, and this release reads up to "
                f"{FORMAT_VERSION}; upgrade qa-front"
            )
        return Card.model_validate(fields)
    except OSError as error:
        raise ModelError(f"{folder} is not a model: cannot read {_CARD} ({error.strerror})") from error
    except (ValidationError, ValueError, KeyError, TypeError) as error:
        raise ModelError(f"the model in {folder} is damaged: {_CARD} is not valid; copy or train it again") from error


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _arrays_name(card: Card) -> str:
    return f"arrays-{card.arrays}.npz"
