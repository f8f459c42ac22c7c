"""Distils the teacher into the shipped encoder: all-MiniLM-L6-v2, less one layer and half of its feed-forward units."""

import argparse
import copy
import random
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import torch
from torch import Tensor, nn

from qa_front.classification.encoder import MAX_PIECES, NETWORK, piece_ids
from qa_front.classification.word_pieces import word_pieces
from qa_front.parse.asking import MARKS
from tools import corpus
from tools.building import finetune
from tools.building.export_onnx import Unpadded, fix_scales, save_int8
from tools.building.noise import Noise
from tools.building.warm_start import load_released

START = "sentence-transformers/all-MiniLM-L6-v2"
LAYERS = (0, 1, 2, 3, 5)
TEACHER_SHARE = 0.5  # of the target, where a text also has a label
WAY_BACK = 0.4
_OPENING = 4  # pieces, which are never dropped, as they often decide the label


class Student(finetune.Transformer):
    """It reads what the analyzer gives it. The closing mark only chooses the head for the form and the need."""

    def __init__(self) -> None:
        super().__init__(START, LAYERS)
        self.word_dropout = 0.0
        self.labels = len(finetune.LABELS)
        others = len(finetune.OUTPUTS) - self.labels
        self.head = nn.Linear(self.body.config.hidden_size, self.labels + (1 + len(MARKS)) * others)

    def pieces(self, rows: Sequence[corpus.Row]) -> list[list[int]]:
        return list(_pieces(tuple(rows)))

    def by_mark(self, pooled: Tensor) -> Tensor:
        """All logits under each of the marks. What the marks have in common is learnt once."""
        scores = self.head(pooled)
        others = scores[:, self.labels :].view(scores.shape[0], 1 + len(MARKS), -1)
        return torch.cat([scores[:, None, : self.labels].expand(-1, len(MARKS), -1), others[:, :1] + others[:, 1:]], 2)

    def forward(self, pieces: Tensor) -> Tensor:
        vectors = self.body.embeddings.word_embeddings(pieces[:, :-1])
        if torch.is_grad_enabled():
            vectors[:, _OPENING:] *= torch.rand(*vectors[:, _OPENING:].shape[:2], 1) > self.word_dropout
        pooled = self.body(inputs_embeds=vectors).last_hidden_state.mean(1)
        return self.by_mark(pooled)[torch.arange(len(pieces)), pieces[:, -1]]


@cache
def _pieces(rows: tuple[corpus.Row, ...]) -> list[list[int]]:
    """Each text's pieces, and then the number of its mark."""
    return [[*piece_ids(reading.question), MARKS.index(reading.question.mark)] for reading in corpus.read(rows)]


def targets(rows: Sequence[corpus.Row]) -> Tensor:
    """The teacher's probabilities where it gave any, mixed with the labels where there are any."""
    given, scores = finetune.one_hot(rows), corpus.teacher_scores()
    keys = [corpus.key(row.question) for row in rows]
    scored = [i for i, key in enumerate(keys) if key in scores]
    taught = finetune.per_task(torch.softmax, torch.stack([torch.from_numpy(scores[keys[i]]) for i in scored]))
    has_label = finetune.per_task(lambda part, axis: part.sum(axis, keepdim=True).expand_as(part), given[scored])
    given[scored] = taught + has_label * (1 - TEACHER_SHARE) * (given[scored] - taught)
    # A need matters only as far as the form is `other`.
    _, forms, needs, _ = given.split(finetune.SIZES, 1)
    needs *= forms[:, -1:]
    return given


def export(model: Student, path: Path) -> None:
    width = model.body.config.hidden_size
    model.requires_grad_(False)  # so that the head, which is no part of the exported module, is saved as constants
    save_int8(Unpadded(model.body, MAX_PIECES, nn.Identity(), model.by_mark), torch.ones(2, 9, width), path)
    samples = model.pieces(random.Random(corpus.SEED).sample(corpus.split().training, 500))
    fix_scales(path, (word_pieces().vectors(pieces[:-1])[None] for pieces in samples))


def first_pass(model: Student, rows: Sequence[corpus.Row]) -> None:
    """Learns messages: each text both clean and with noise."""
    chances = [1.25 if row.asks else 0.5 if row.label else 0.4 for row in rows]  # that an epoch holds the text
    chances = [chance * share for share in (0.75, 0.25) for chance in chances]
    texts = [*rows, *map(Noise().add, rows)]
    model.word_dropout = 0.06
    finetune.finetune(model, texts, targets(rows).repeat(2, 1), name="encoder_1", epochs=7, rate=2e-4, chances=chances)


def second_pass(model: Student, rows: Sequence[corpus.Row], start: dict[str, Tensor]) -> None:
    """The first pass forgets what rare nouns mean. This one goes part of the way back, and leans on the teacher."""
    learnt = model.state_dict()
    model.load_state_dict({k: v if k.startswith("head") else v.lerp(start[k], WAY_BACK) for k, v in learnt.items()})
    rng, noise = random.Random(corpus.SEED), Noise()
    is_chat = [row.source in corpus.CHAT_SOURCES for row in rows]
    chances = [
        1 if chat else 0.15 if row.label and not row.asks else 0.6 for row, chat in zip(rows, is_chat, strict=True)
    ]
    texts = [
        noise.add(row) if rng.random() < 0.1 and not chat else row for row, chat in zip(rows, is_chat, strict=True)
    ]
    model.word_dropout = 0
    finetune.finetune(model, texts, targets(rows), name="encoder_2", epochs=2, rate=6e-5, chances=chances)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=Path, help="the encoder.onnx of release 0.1.0")
    torch.manual_seed(corpus.SEED)
    model = Student()
    load_released(model, parser.parse_args().first)
    start = copy.deepcopy(model.state_dict())
    rows = corpus.split().training + corpus.split().unlabelled
    first_pass(model, rows)
    second_pass(model, rows, start)
    export(model, NETWORK)


if __name__ == "__main__":
    main()
