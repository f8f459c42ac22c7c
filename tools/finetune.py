"""Fine-tunes a transformer to give a question's label and form."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from qa_front.analysis import FORMS
from qa_front.encoder import encoder_text
from qa_front.question import QuestionFinder
from qa_front.rules.layers import layered
from tools import corpus

MAX_PIECES = 80
LABELS = corpus.labels()
OUTPUTS = [*LABELS, *FORMS]


class Transformer(nn.Module):
    def __init__(self, name: str, layers: Sequence[int] | None = None) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.body = AutoModel.from_pretrained(name, add_pooling_layer=False, attn_implementation="eager")
        if layers:
            self.body.encoder.layer = nn.ModuleList(self.body.encoder.layer[i] for i in layers)
        # Dropout takes a third of the training time on a CPU, and these runs are too short to need it.
        for module in self.body.modules():
            if isinstance(module, nn.Dropout):
                module.p = 0.0
        self.body.embeddings.word_embeddings.requires_grad_(False)  # unseen words stay comparable with seen ones
        self.head = nn.Linear(self.body.config.hidden_size, len(OUTPUTS))

    def pieces(self, rows: Sequence[corpus.Row]) -> list[list[int]]:
        rules = layered([])
        finder = QuestionFinder(rules.spellings, rules.word_lists)
        texts = [encoder_text(finder.find(row.question).with_context) for row in rows]
        return self.tokenizer(texts, truncation=True, max_length=MAX_PIECES)["input_ids"]

    def forward(self, pieces: Tensor) -> Tensor:
        return self.head(self.body(pieces).last_hidden_state.mean(1))


def batches(pieces: Sequence[list[int]], size: int, rng: random.Random) -> list[list[int]]:
    """Row numbers in batches of about `size` pieces. A batch has one length, so nothing is spent on padding."""
    by_length = defaultdict(list)
    for row in rng.sample(range(len(pieces)), len(pieces)):
        by_length[len(pieces[row])].append(row)
    groups = [rows[i : i + size // n] for n, rows in by_length.items() for i in range(0, len(rows), size // n)]
    return rng.sample(groups, len(groups))


def one_hot(rows: Sequence[corpus.Row]) -> Tensor:
    """Targets, all zero where a row has no label or no form."""
    return torch.tensor([[float(output in (row.label, row.form)) for output in OUTPUTS] for row in rows])


def per_task(function: Callable[[Tensor, int], Tensor], logits: Tensor) -> Tensor:
    return torch.cat([function(part.float(), -1) for part in logits.split([len(LABELS), len(FORMS)], -1)], -1)


def predict(model: Transformer, rows: Sequence[corpus.Row]) -> Tensor:
    pieces = model.pieces(rows)
    logits = torch.zeros(len(rows), len(OUTPUTS))
    with torch.no_grad(), torch.autocast("cpu", dtype=torch.bfloat16):
        for batch in batches(pieces, 1024, random.Random(corpus.SEED)):
            logits[batch] = model(torch.tensor([pieces[row] for row in batch])).float()
    return logits


def accuracy(model: Transformer, rows: Sequence[corpus.Row]) -> str:
    guesses = [LABELS[i] for i in predict(model, rows)[:, : len(LABELS)].argmax(1)]
    typed = [(guess, row.label) for guess, row in zip(guesses, rows, strict=True) if row.label != "-"]
    coarse = sum(f"{guess.split(':')[0]}:" in gold for guess, gold in typed)
    fine = sum(guess in gold.split("|") for guess, gold in typed)
    return f"{100 * coarse / len(typed):.1f} / {100 * fine / len(typed):.1f}"


def fit(
    model: Transformer, rows: Sequence[corpus.Row], targets: Tensor, *, name: str, epochs: int, rate: float
) -> None:
    rng = random.Random(corpus.SEED)
    pieces = model.pieces(rows)
    size = 1024 if len(rows) > 10_000 else 384
    dev = corpus.labelled(corpus.data_path("labelled/dev.tsv"))
    parts = [{"params": model.body.parameters(), "peak": rate}, {"params": model.head.parameters(), "peak": 2e-3}]
    optimizer = torch.optim.AdamW(parts, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    task_weights = torch.tensor([1.0] * len(LABELS) + [0.5] * len(FORMS))
    for epoch in range(epochs):
        groups = batches(pieces, size, rng)
        for step, batch in enumerate(groups):
            progress = (epoch + step / len(groups)) / epochs
            for part in optimizer.param_groups:
                part["lr"] = part["peak"] * min(progress * 20 + 0.01, 1 - progress)
            with torch.autocast("cpu", dtype=torch.bfloat16):
                logits = model(torch.tensor([pieces[row] for row in batch]))
            loss = -(per_task(torch.log_softmax, logits) * targets[batch] * task_weights).sum() / 64
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 2.0, foreach=True)
            optimizer.step()
            if step % 100 == 0:
                print(f"{name}: {progress:.0%}, loss {loss.item() * 64 / len(batch):.2f}", flush=True)
        torch.save(model.state_dict(), corpus.BUILD / f"{name}.pt")
        print(f"{name}: epoch {epoch + 1}, dev {accuracy(model, dev)}", flush=True)
