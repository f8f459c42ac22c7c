"""Fine-tunes the teacher, and saves its scores for the unlabelled texts and the chat messages."""

import random

import numpy as np
import torch

from tools import corpus
from tools.building import finetune

TEACHER = "sentence-transformers/all-mpnet-base-v2"
REPLAYED = 0.4  # of the plain questions, in the second pass


def untrained() -> finetune.Transformer:
    model = finetune.Transformer(TEACHER)
    for lower_part in (model.body.embeddings, model.body.encoder.relative_attention_bias, model.body.encoder.layer[:2]):
        lower_part.requires_grad_(False)
    return model


def first_pass(model: finetune.Transformer) -> None:
    rows = corpus.split().training
    finetune.finetune(model, rows, finetune.one_hot(rows), name="teacher_1", epochs=1, rate=1e-4)


def second_pass(model: finetune.Transformer) -> None:
    """Mostly messages, which are harder."""
    rng = random.Random(corpus.SEED)
    rows = [row for row in corpus.split().training if row.asks or rng.random() < REPLAYED]
    finetune.finetune(model, rows, finetune.one_hot(rows), name="teacher_2", epochs=1, rate=7e-5)


def score(model: finetune.Transformer) -> None:
    rows = corpus.split().unlabelled + [row for row in corpus.split().training if row.source in corpus.CHAT_SOURCES]
    scores = finetune.predict(model, rows).numpy()
    np.savez(corpus.BUILD / "teacher_scores.npz", keys=[corpus.key(row.question) for row in rows], scores=scores)


def main() -> None:
    torch.manual_seed(corpus.SEED)
    model = untrained()
    for step in (first_pass, second_pass, score):
        step(model)


if __name__ == "__main__":
    main()
