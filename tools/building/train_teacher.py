"""Fine-tunes the teacher, and saves its scores for every text that the encoder and the SVM learn from."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from tools import corpus
from tools.building import finetune

TEACHER = "sentence-transformers/all-mpnet-base-v2"
EPOCHS = 3


def untrained() -> finetune.Transformer:
    model = finetune.Transformer(TEACHER)
    for lower_part in (model.body.embeddings, model.body.encoder.relative_attention_bias, model.body.encoder.layer[:2]):
        lower_part.requires_grad_(False)
    return model


def save_scores(model: finetune.Transformer, rows: Sequence[corpus.Row], seen: dict[str, Tensor]) -> None:
    """`seen` has the logits from training, by each text's key. Scoring those texts again would take half an epoch."""
    others = [row for row in rows if corpus.key(row.question) not in seen]
    keys = [corpus.key(row.question) for row in others]
    scores = seen | dict(zip(keys, finetune.predict(model, others), strict=True))
    np.savez(corpus.BUILD / "teacher_scores.npz", keys=list(scores), scores=torch.stack(list(scores.values())).numpy())


def main() -> None:
    torch.manual_seed(corpus.SEED)
    model, rows = untrained(), corpus.split().training
    chances = [1 if row.asks else 0.7 for row in rows]  # messages are harder than plain questions
    seen = finetune.finetune(
        model, rows, finetune.one_hot(rows), name="teacher", epochs=EPOCHS, rate=8e-5, chances=chances
    )
    save_scores(model, rows + corpus.split().unlabelled, {corpus.key(rows[row].question): seen[row] for row in seen})


if __name__ == "__main__":
    main()
