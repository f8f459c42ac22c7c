"""Distils the large encoder into the small one. A second process makes the lessons meanwhile."""

import multiprocessing
import pickle
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from statistics import fmean

import numpy as np
import torch
from torch import Tensor, nn

from qa_front.parse.asking import MARKS
from tools import corpus
from tools.building import finetune
from tools.building.lessons import PIECES_A_BATCH, Batch, answered, lesson_file, pieces_of
from tools.building.small_encoder import WEIGHTS, Body, Table
from tools.building.train_encoder import without_idle_needs

ROUNDS = 56  # each brings a new file of lessons, and repeats some from the earlier files
REVIEW_ROUNDS = 20  # then, on the texts that it still gets most wrong
STEPS_A_ROUND = 600
BATCHES_A_STEP = 4
RATE, REVIEW_RATE = 3e-3, 1.2e-3
TEMPERATURE = 1.2
_WARM_UP = 0.01  # of the steps
_DECAY = 0.05
_HARD = 0.12  # a text with this divergence is sure to be reviewed
_LEAST_CHANCE = 0.06  # that any other is


def logits_of(batches: Sequence[Batch], table: Callable[[Tensor], Tensor], body: Body) -> Tensor:
    """With a row for each text and closing mark."""
    pieces = [torch.from_numpy(batch.pieces).long() for batch in batches]
    distinct, places = torch.cat([some.flatten() for some in pieces]).unique(return_inverse=True)
    # Rounded up, as each new shape costs torch more than the idle rows do.
    distinct = nn.functional.pad(distinct, (0, -len(distinct) % 128))
    with torch.autocast("cpu", torch.bfloat16):
        vectors = nn.functional.embedding(places, table(distinct)).split([some.numel() for some in pieces])
        logits = torch.cat([body(flat.unflatten(0, some.shape)) for flat, some in zip(vectors, pieces, strict=True)])
    return logits.flatten(0, 1).float()


def divergence(logits: Tensor, batches: Sequence[Batch]) -> Tensor:
    """From the large encoder's answers, for each text."""
    taught = torch.from_numpy(np.vstack([batch.logits for batch in batches])).flatten(0, 1).float() / TEMPERATURE
    shares = without_idle_needs(finetune.per_task(torch.softmax, taught))
    gaps = finetune.per_task(torch.log_softmax, taught) - finetune.per_task(torch.log_softmax, logits)
    return (shares * gaps * finetune.TASK_WEIGHTS).sum(1).view(-1, len(MARKS)).mean(1)


def steps() -> Iterator[list[Batch]]:
    seen: list[Batch] = []
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        for path in pool.imap(lesson_file, range(ROUNDS)):
            new = pickle.loads(path.read_bytes())
            seen += new
            batches = new + random.choices(seen, k=STEPS_A_ROUND * BATCHES_A_STEP - len(new))
            random.shuffle(batches)
            yield from (batches[step::STEPS_A_ROUND] for step in range(STEPS_A_ROUND))


@torch.no_grad()
def hard_batches(table: Table, body: Body) -> list[Batch]:
    by_length, vectors = defaultdict(list), table(torch.arange(len(table.own)))
    for number in range(ROUNDS):
        for batch in pickle.loads(lesson_file(number).read_bytes()):
            gaps = divergence(logits_of([batch], vectors.__getitem__, body), [batch])
            kept = (torch.rand(len(gaps)) < gaps / _HARD + _LEAST_CHANCE).numpy()
            by_length[batch.pieces.shape[1]].append(Batch(batch.pieces[kept], batch.logits[kept]))
    hard = []
    for length, alike in by_length.items():
        (pieces, logits), size = map(np.vstack, zip(*alike, strict=True)), PIECES_A_BATCH // length
        hard += [Batch(pieces[at : at + size], logits[at : at + size]) for at in range(0, len(pieces), size)]
    return hard


def review_steps(hard: Sequence[Batch]) -> Iterator[list[Batch]]:
    while True:
        batches, count = random.sample(hard, len(hard)), len(hard) // BATCHES_A_STEP
        yield from (batches[step::count] for step in range(count))


def train(table: Table, body: Body, lessons: Iterable[list[Batch]], rounds: int, rate: float) -> None:
    held_out = answered(pieces_of(corpus.split().calibration))
    matrices = [weight for weight in body.layers.parameters() if weight.dim() == 2]
    others = [weight for weight in (*table.parameters(), *body.parameters()) if weight not in set(matrices)]
    optimizers = (
        torch.optim.Muon(matrices, rate, _DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, rate / 2, (0.9, 0.98), weight_decay=_DECAY, fused=True),
    )
    peaks = [(group, group["lr"]) for optimizer in optimizers for group in optimizer.param_groups]
    losses = []
    for step, batches in enumerate(islice(lessons, rounds * STEPS_A_ROUND), 1):
        progress = step / (rounds * STEPS_A_ROUND)
        for group, peak in peaks:
            group["lr"] = peak * min(progress / _WARM_UP, 1 - progress)
        gaps = divergence(logits_of(batches, table, body), batches)
        (gaps.sum() / 256).backward()
        nn.utils.clip_grad_norm_(body.parameters(), 1.0)
        for optimizer in optimizers:
            optimizer.step()
            optimizer.zero_grad()
        losses.append(gaps.mean().item())
        if step % STEPS_A_ROUND == 0:
            torch.save((table.state_dict(), body.state_dict()), WEIGHTS)
            with torch.no_grad():
                gap = divergence(logits_of(held_out, table, body), held_out).mean()
            print(f"{progress:.0%}: divergence {fmean(losses[-STEPS_A_ROUND:]):.4f}, held out {gap:.4f}", flush=True)


def main() -> None:
    random.seed(corpus.SEED), torch.manual_seed(corpus.SEED), torch.set_num_threads(1)
    table, body = Table(), Body()
    train(table, body, steps(), ROUNDS, RATE)
    train(table, body, review_steps(hard_batches(table, body)), REVIEW_ROUNDS, REVIEW_RATE)


if __name__ == "__main__":
    main()
