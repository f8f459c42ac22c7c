"""Fine-tunes the teacher, and saves its scores for every question that the encoder and the SVM learn from."""

import numpy as np
import torch

from tools import corpus
from tools.building import finetune

TEACHER = "sentence-transformers/all-mpnet-base-v2"


def main() -> None:
    torch.manual_seed(corpus.SEED)
    training, _ = corpus.training_and_calibration()
    model = finetune.Transformer(TEACHER)
    for lower_part in (model.body.embeddings, model.body.encoder.relative_attention_bias, model.body.encoder.layer[:2]):
        lower_part.requires_grad_(False)
    finetune.fit(model, training, finetune.one_hot(training), name="teacher", epochs=2, rate=8e-5)
    np.save(corpus.BUILD / "teacher_scores.npy", finetune.predict(model, corpus.for_distilling()).numpy())


if __name__ == "__main__":
    main()
