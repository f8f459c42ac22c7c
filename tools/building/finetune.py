"""Fine-tunes a transformer to give a message's label, form and need, and whether it asks several things."""

import random
from collections.abc import Callable, Sequence
from itertools import chain
from statistics import fmean

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from qa_front.analysis import FORMS, NEEDS
from qa_front.classification.shipped_model import ASKS
from qa_front.onnx_session import runs
from qa_front.text.normalization import normalize
from tools import corpus
from tools.measuring import systems

MAX_PIECES = 96
LABELS = corpus.labels()
TASKS = {"label": LABELS, "form": FORMS, "need": NEEDS, "asks": ASKS}
SIZES = [len(values) for values in TASKS.values()]
OUTPUTS = list(chain(*TASKS.values()))
TASK_WEIGHTS = torch.tensor([1, 0.5, 1, 0.5]).repeat_interleave(torch.tensor(SIZES))


class Transformer(nn.Module):
    """It gives logits for each of its exits, of which the last is the best."""

    exit_weights: tuple[float, ...] = (1.0,)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.body = AutoModel.from_pretrained(name, add_pooling_layer=False, attn_implementation="eager")
        # Dropout takes a third of the training time on a CPU, and these runs are too short to need it.
        for module in self.body.modules():
            if isinstance(module, nn.Dropout):
                module.p = 0.0
        self.body.embeddings.word_embeddings.requires_grad_(False)  # unseen words stay comparable with seen ones
        self.head = nn.Linear(self.body.config.hidden_size, len(OUTPUTS))

    def pieces(self, rows: Sequence[corpus.Row]) -> list[list[int]]:
        texts = [normalize(row.question) for row in rows]
        return self.tokenizer(texts, truncation=True, max_length=MAX_PIECES)["input_ids"]

    def forward(self, pieces: Tensor) -> Tensor:
        return self.head(self.body(pieces).last_hidden_state.mean(1))[None]

    def loss(self, pieces: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """Summed over the texts; and their logits."""
        logits = self(pieces)
        return self.cross_entropy(logits, targets), logits

    def cross_entropy(self, logits: Tensor, targets: Tensor) -> Tensor:
        by_exit = -(per_task(torch.log_softmax, logits) * targets * TASK_WEIGHTS).sum((1, 2))
        return (by_exit * torch.tensor(self.exit_weights)).sum()


def batches(pieces: Sequence[list[int]], size: int, rng: random.Random) -> list[list[int]]:
    """Row numbers in batches of about `size` pieces. A batch has one length, so nothing is spent on padding."""
    shuffled = rng.sample(range(len(pieces)), len(pieces))
    groups = list(runs(((row, len(pieces[row])) for row in shuffled), size))
    return rng.sample(groups, len(groups))


def one_hot(rows: Sequence[corpus.Row]) -> Tensor:
    """Targets, all zero in a task for which a row has no value."""
    given = [(row.label, row.form, row.need, corpus.one_or_several(row)) for row in rows]
    return torch.tensor(
        [
            [float(value == right) for task, right in zip(TASKS.values(), row, strict=True) for value in task]
            for row in given
        ]
    )


def per_task(function: Callable[[Tensor, int], Tensor], logits: Tensor) -> Tensor:
    return torch.cat([function(part.float(), -1) for part in logits.split(SIZES, -1)], -1)


def predict(model: Transformer, rows: Sequence[corpus.Row]) -> Tensor:
    pieces = model.pieces(rows)
    logits = torch.zeros(len(rows), len(OUTPUTS))
    with torch.no_grad(), torch.autocast("cpu", dtype=torch.bfloat16):
        for batch in batches(pieces, 1024, random.Random(corpus.SEED)):
            logits[batch] = model(torch.tensor([pieces[row] for row in batch]))[-1].float()
    return logits


def routed(model: Transformer, name: str) -> str:
    """The share of a dev file that gets its label or, where it has none, its form and need."""
    rows = corpus.labelled(corpus.data_path(name))
    found = systems.routes(predict(model, rows).numpy(), LABELS)
    return f"{name} {100 * fmean(map(systems.is_routed, found, rows)):.1f}"


def finetune(
    model: Transformer,
    rows: Sequence[corpus.Row],
    targets: Tensor,
    *,
    name: str,
    epochs: int,
    rate: float,
    chances: Sequence[float] = (),
    seed: int = corpus.SEED,
) -> dict[int, Tensor]:
    """Gives the logits that each row got when it was last seen.

    `chances` says how likely an epoch is to hold each row; by default it holds all.
    """
    seen: dict[int, Tensor] = {}
    rng = random.Random(seed)
    pieces = model.pieces(rows)
    size = 1024 if len(rows) > 10_000 else 384
    parts = [{"params": model.body.parameters(), "peak": rate}, {"params": model.head.parameters(), "peak": 2e-3}]
    optimizer = torch.optim.AdamW(parts, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    for epoch in range(epochs):
        drawn = [row for row in range(len(rows)) if not chances or rng.random() < chances[row]]
        groups = [[drawn[i] for i in batch] for batch in batches([pieces[row] for row in drawn], size, rng)]
        for step, batch in enumerate(groups):
            progress = (epoch + step / len(groups)) / epochs
            for part in optimizer.param_groups:
                part["lr"] = part["peak"] * min(progress * 20 + 0.01, 1 - progress)
            with torch.autocast("cpu", dtype=torch.bfloat16):
                loss, logits = model.loss(torch.tensor([pieces[row] for row in batch]), targets[batch])
            seen.update(zip(batch, logits[-1].detach().float(), strict=True))
            optimizer.zero_grad()
            (loss / 64).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 2.0, foreach=True)
            optimizer.step()
            if step % 100 == 0:
                print(f"{name}: {progress:.0%}, loss {loss.item() / len(batch):.2f}", flush=True)
        torch.save(model.state_dict(), corpus.BUILD / f"{name}.pt")
        scores = ", ".join(routed(model, f"{folder}/dev.tsv") for folder in ("labelled", "messages"))
        print(f"{name}: epoch {epoch + 1}, {scores}", flush=True)
    return seen
