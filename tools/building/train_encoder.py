"""Distils the teacher into the shipped encoder: all-MiniLM-L6-v2, less one layer and half of its feed-forward units."""

import random
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import torch
from torch import Tensor, nn

from qa_front.classification.encoder import NETWORK, piece_ids
from qa_front.classification.word_pieces import word_pieces
from qa_front.parse.asking import MARKS
from tools import corpus
from tools.building import finetune
from tools.building.export_onnx import Unpadded, fix_scales, save_int8
from tools.building.noise import Noise
from tools.building.warm_start import load_released

START = "sentence-transformers/all-MiniLM-L6-v2"
LAYERS = (0, 1, 2, 3, 5)
FEED_FORWARD = 704  # of 1,536; these layers are two thirds of the work
EPOCHS = 7
WORD_DROPOUT = 0.06
_OPENING = 4  # pieces, which are never dropped, as they often decide the label
NOISY_SHARE = 0.25


class Student(finetune.Transformer):
    """It reads what the analyzer gives it. The closing mark only chooses the head for the form and the need."""

    def __init__(self) -> None:
        super().__init__(START, LAYERS)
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
            vectors[:, _OPENING:] *= torch.rand(*vectors[:, _OPENING:].shape[:2], 1) > WORD_DROPOUT
        pooled = self.body(inputs_embeds=vectors).last_hidden_state.mean(1)
        return self.by_mark(pooled)[torch.arange(len(pieces)), pieces[:, -1]]

    def narrow(self, rows: Sequence[corpus.Row]) -> None:
        """Keeps the units that vary most in what they pass on. The mean of the others moves into the next bias."""
        layers = self.body.encoder.layer
        seen: dict[nn.Module, list[Tensor]] = {layer.intermediate: [] for layer in layers}
        hooks = [
            part.register_forward_hook(lambda part, _, out: seen[part].append(out.flatten(0, 1).float()))
            for part in seen
        ]
        finetune.predict(self, rows)
        for layer, hook in zip(layers, hooks, strict=True):
            hook.remove()
            up, down, units = layer.intermediate.dense, layer.output.dense, torch.cat(seen[layer.intermediate])
            order = (units.std(0) * down.weight.data.norm(dim=0)).argsort(descending=True)
            kept, dropped = order[:FEED_FORWARD], order[FEED_FORWARD:]
            down.bias.data += down.weight.data[:, dropped] @ units.mean(0)[dropped]
            up.weight, up.bias = nn.Parameter(up.weight.data[kept]), nn.Parameter(up.bias.data[kept])
            down.weight = nn.Parameter(down.weight.data[:, kept].contiguous())


@cache
def _pieces(rows: tuple[corpus.Row, ...]) -> list[list[int]]:
    """Each text's pieces, and then the number of its mark."""
    return [[*piece_ids(reading.question), MARKS.index(reading.question.mark)] for reading in corpus.read(rows)]


def targets(rows: Sequence[corpus.Row]) -> Tensor:
    """The labels or, where there are none, the teacher's probabilities."""
    given, scores = finetune.one_hot(rows), corpus.teacher_scores()
    unlabelled = [i for i, row in enumerate(rows) if not row.label]
    logits = torch.stack([torch.from_numpy(scores[corpus.key(rows[i].question)]) for i in unlabelled])
    given[unlabelled] = finetune.per_task(torch.softmax, logits)
    # A need matters only as far as the form is `other`.
    _, forms, needs, _ = given.split(finetune.SIZES, 1)
    needs *= forms[:, -1:]
    return given


def export(model: Student, path: Path) -> None:
    width = model.body.config.hidden_size
    save_int8(Unpadded(model, nn.Identity(), model.by_mark), torch.ones(2, 9, width), path)
    samples = model.pieces(random.Random(corpus.SEED).sample(corpus.split().training, 500))
    fix_scales(path, (word_pieces().vectors(pieces[:-1])[None] for pieces in samples))


def main() -> None:
    torch.manual_seed(corpus.SEED)
    rows, noise = corpus.split().training + corpus.split().unlabelled, Noise()
    # The chance that an epoch holds a text. Messages are the hardest, so they come most often.
    chances = [1.25 if row.asks else 0.5 if row.label else 0.4 for row in rows]
    chances = [chance * share for share in (1 - NOISY_SHARE, NOISY_SHARE) for chance in chances]
    model = Student()
    model.narrow(random.Random(corpus.SEED).sample(rows, 2000))
    if len(sys.argv) > 1:
        load_released(model, Path(sys.argv[1]))
    texts = rows + list(map(noise.add, rows))
    finetune.finetune(
        model, texts, targets(rows).repeat(2, 1), name="encoder", epochs=EPOCHS, rate=2e-4, chances=chances
    )
    export(model, NETWORK)


if __name__ == "__main__":
    main()
