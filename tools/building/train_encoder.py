"""Distils the teacher into the full encoder: all-MiniLM-L6-v2, with an exit after every second layer."""

import random
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor, nn

from qa_front.classification.encoder import piece_ids
from qa_front.parse.asking import MARKS
from tools import corpus
from tools.building import finetune
from tools.building.noise import Noise

START = "sentence-transformers/all-MiniLM-L6-v2"
TEACHER_SHARE = 0.35  # of the target, where a text also has a label
TEMPERATURE = 1.6  # brings out the teacher's second choices
EPOCHS = 6
EXITS = 3  # only the last is shipped
NOISY_ONE_IN = 3
_WORD_DROPOUT = 0.04
_DROPOUT = 0.05
_OPENING = 4  # pieces, which are never dropped, as they often decide the label
_LABELS = len(finetune.LABELS)
_OTHERS = len(finetune.OUTPUTS) - _LABELS


class Exit(nn.Module):
    """From the mean of a layer's states, all logits under each closing mark. The labels' are the same under all."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(width, width)
        self.shared = nn.Linear(width, _LABELS + _OTHERS)
        self.by_mark = nn.Linear(width, len(MARKS) * _OTHERS)

    def forward(self, mean: Tensor) -> Tensor:
        hidden = self.hidden(mean).tanh()
        changes = self.by_mark(hidden).view(len(mean), len(MARKS), _OTHERS)
        return self.shared(hidden)[:, None] + nn.functional.pad(changes, (_LABELS, 0))


class SharedDropout(nn.Module):
    """One mask for all texts of a batch, as drawing a mask is slow on a CPU."""

    def forward(self, states: Tensor) -> Tensor:
        if not torch.is_grad_enabled():
            return states
        return states * ((torch.rand(states.shape[1:]) > _DROPOUT) / (1 - _DROPOUT))


class Student(finetune.Transformer):
    """It reads what the analyzer gives it."""

    exit_weights = (0.4, 0.3, 1.0)

    def __init__(self, *, dropout: bool = True) -> None:
        super().__init__(START)
        self.head = nn.ModuleList(Exit(self.body.config.hidden_size) for _ in range(EXITS))
        for layer in self.body.encoder.layer if dropout else ():
            layer.attention.output.dropout = layer.output.dropout = SharedDropout()

    def pieces(self, rows: Sequence[corpus.Row]) -> list[list[int]]:
        return list(_pieces(tuple(rows)))

    def forward(self, pieces: Tensor) -> Tensor:
        return self.logits(self.states(self.vectors(pieces)), pieces)

    def vectors(self, pieces: Tensor) -> Tensor:
        vectors = self.body.embeddings.word_embeddings(pieces[:, :-1])
        if torch.is_grad_enabled():
            vectors[:, _OPENING:] *= torch.rand(*vectors[:, _OPENING:].shape[:2], 1) > _WORD_DROPOUT
        return vectors

    def states(self, vectors: Tensor) -> Tensor:
        """At each exit."""
        _, *layers = self.body(inputs_embeds=vectors, output_hidden_states=True).hidden_states
        depth = len(layers) // EXITS
        return torch.stack(layers[depth - 1 :: depth])

    def logits(self, states: Tensor, pieces: Tensor) -> Tensor:
        by_mark = [leave(mean) for leave, mean in zip(self.head, states.mean(2), strict=True)]
        return torch.stack(by_mark)[:, torch.arange(len(pieces)), pieces[:, -1]]


@cache
def _pieces(rows: tuple[corpus.Row, ...]) -> list[list[int]]:
    """Each text's pieces, and then the number of its mark."""
    return [[*piece_ids(reading.question), MARKS.index(reading.question.mark)] for reading in corpus.read(rows)]


def targets(rows: Sequence[corpus.Row]) -> Tensor:
    """The teacher's probabilities, mixed with the labels where there are any."""
    given, scores = finetune.one_hot(rows), corpus.teacher_scores()
    logits = torch.stack([torch.from_numpy(scores[corpus.key(row.question)]) for row in rows])
    taught = finetune.per_task(torch.softmax, logits / TEMPERATURE)
    has_label = finetune.per_task(lambda part, axis: part.sum(axis, keepdim=True).expand_as(part), given)
    return without_idle_needs(taught + has_label * (1 - TEACHER_SHARE) * (given - taught))


def without_idle_needs(shares: Tensor) -> Tensor:
    """A need matters only as far as the form is `other`."""
    labels, forms, needs, asks = shares.split(finetune.SIZES, 1)
    return torch.cat([labels, forms, needs * forms[:, -1:], asks], 1)


def chance(row: corpus.Row) -> float:
    """That an epoch holds the text. Real messages are the hardest, and the fewest."""
    return 1 if row.source in corpus.CHAT_SOURCES else 0.8 if row.asks else 0.6 if row.label else 0.4


class Lessons(NamedTuple):
    texts: list[corpus.Row]
    targets: Tensor
    chances: list[float]

    @classmethod
    def of_corpus(cls) -> "Lessons":
        rows = corpus.split().training + corpus.split().unlabelled
        retyped = random.Random(corpus.SEED).sample(range(len(rows)), len(rows) // NOISY_ONE_IN)
        return cls(
            [*rows, *map(Noise().add, (rows[row] for row in retyped))],
            targets(rows)[[*range(len(rows)), *retyped]],
            [*map(chance, rows), *(chance(rows[row]) / 2 for row in retyped)],
        )


def main() -> None:
    torch.manual_seed(corpus.SEED)
    texts, taught, chances = Lessons.of_corpus()
    finetune.finetune(Student(), texts, taught, name="encoder", epochs=EPOCHS, rate=1.6e-4, chances=chances)


if __name__ == "__main__":
    main()
