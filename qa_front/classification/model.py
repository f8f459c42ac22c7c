"""Saves and loads what `train` makes: a JSON card and, for a trained model, arrays. Nothing in them is code."""

import hashlib
import io
import json
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from qa_front.classification.card import FORMAT_VERSION, ExtensionCard, TrainedCard, parse_card
from qa_front.classification.extension import Extension
from qa_front.classification.kernel import KernelModel
from qa_front.classification.linear import numbered
from qa_front.classification.trained_model import TrainedModel
from qa_front.errors import ModelError

Model = TrainedModel | Extension

_CARD = "model.json"
_OWN_FILE = re.compile(r"arrays-[0-9a-f]{16}\.npz|model\.json\.new")
_OWN_CARD = re.compile(rb'\{\s*"format":\s*"qa_front"')


def save(model: Model, folder: Path) -> None:
    """Writes the card last and in one step, so that an interrupted run leaves the earlier model whole."""
    check_destination(folder)
    files = {}
    if isinstance(model, TrainedModel):
        arrays = _packed(model)
        model = replace(model, card=model.card.model_copy(update={"arrays": _digest(arrays)}))
        files[_arrays_name(model.card)] = arrays
    files[_CARD] = model.card.model_dump_json(indent=1).encode()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            (folder / f"{_CARD}.new").write_bytes(data)
            (folder / f"{_CARD}.new").replace(folder / name)
        for stale in folder.iterdir():
            if _OWN_FILE.fullmatch(stale.name) and stale.name not in files:
                stale.unlink()
    except OSError as error:
        raise ModelError(f"cannot write the model to {folder}: {error.strerror}") from error


def check_destination(folder: Path) -> None:
    """A model may go into a new or empty folder, or replace another model, even a damaged one."""
    try:
        paths = list(folder.iterdir()) if folder.exists() else []
        is_free = not paths or any(
            _OWN_FILE.fullmatch(path.name) or (path.name == _CARD and _OWN_CARD.match(path.read_bytes()))
            for path in paths
        )
    except OSError:
        is_free = False
    if not is_free:
        raise ModelError(f"{folder} exists and is not a model; choose another folder")


def load(folder: str | os.PathLike[str]) -> Model:
    folder = Path(folder).expanduser()
    card = _read_card(folder)
    if isinstance(card, ExtensionCard):
        return Extension(card)
    try:
        data = (folder / _arrays_name(card)).read_bytes()
    except OSError as error:
        raise _damaged(folder, f"{_arrays_name(card)} cannot be read") from error
    if _digest(data) != card.arrays:
        raise _damaged(folder, f"{_arrays_name(card)} has changed")
    model = _unpacked(card, data)
    if len(model.bias) != len(card.labels + card.classes):
        raise _damaged(folder, f"the labels in {_CARD} do not agree with the weights")
    return model


def _packed(model: TrainedModel) -> bytes:
    arrays: dict[str, Any] = {
        "terms": np.frombuffer(json.dumps(list(model.rows)).encode(), np.uint8),
        "weights": model.weights.astype(np.float16),
        "bias": model.bias,
        "trained_on": model.trained_on,
    }
    if model.term_weights is not None:
        arrays["term_weights"] = model.term_weights
    if model.kernel:
        arrays |= {"examples": model.kernel.examples.astype(np.float16), "coefficients": model.kernel.coefficients}
    buffer = io.BytesIO()
    np.savez_compressed(buffer, **arrays)
    return buffer.getvalue()


def _unpacked(card: TrainedCard, data: bytes) -> TrainedModel:
    arrays = np.load(io.BytesIO(data), allow_pickle=False)
    return TrainedModel(
        card,
        numbered(json.loads(arrays["terms"].tobytes())),
        arrays["weights"].astype(np.float32),
        arrays["bias"],
        arrays.get("term_weights"),
        KernelModel(arrays["examples"].astype(np.float32), arrays["coefficients"]) if "examples" in arrays else None,
        arrays["trained_on"],
    )


def _read_card(folder: Path) -> TrainedCard | ExtensionCard:
    try:
        fields = json.loads((folder / _CARD).read_bytes())
        if fields["format"] == "qa_front" and fields["format_version"] > FORMAT_VERSION:
            raise ModelError(
                f"the model in {folder} has format {fields['format_version']}, and this release reads up to "
                f"{FORMAT_VERSION}; upgrade qa-front"
            )
        return parse_card(fields)
    except OSError as error:
        raise ModelError(f"{folder} is not a model: cannot read {_CARD} ({error.strerror})") from error
    except (ValueError, KeyError, TypeError, ZeroDivisionError) as error:
        raise _damaged(folder, f"{_CARD} is not valid") from error


def _damaged(folder: Path, how: str) -> ModelError:
    return ModelError(f"the model in {folder} is damaged: {how}; copy or train it again")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _arrays_name(card: TrainedCard) -> str:
    return f"arrays-{card.arrays}.npz"
