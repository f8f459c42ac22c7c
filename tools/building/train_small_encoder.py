"""Distils the large encoder into the small one. A second process makes the lessons meanwhile."""

import multiprocessing
import pickle
import random
from collections.abc import Iterator, Sequence
from statistics import fmean

import numpy as np
import torch
from torch import Tensor, nn

from qa_front.parse.asking import MARKS
from tools import corpus
from tools.building import finetune
from tools.building.lessons import Batch, answered, lesson_file, pieces_of
from tools.building.small_encoder import WEIGHTS, Body, Table
from tools.building.train_encoder import without_idle_needs

ROUNDS = 56  # each brings a new file of lessons, and repeats some from the earlier files
STEPS_A_ROUND = 600
BATCHES_A_STEP = 4
RATE = 3e-3
TEMPERATURE = 1.2
_WARM_UP = 0.01  # of the steps
_DECAY = 0.05


def logits_of(batches: Sequence[Batch], table: Table, body: Body) -> Tensor:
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
    """From the large encoder's answers, summed over the texts."""
    taught = torch.from_numpy(np.vstack([batch.logits for batch in batches])).flatten(0, 1).float() / TEMPERATURE
    shares = without_idle_needs(finetune.per_task(torch.softmax, taught))
    gaps = finetune.per_task(torch.log_softmax, taught) - finetune.per_task(torch.log_softmax, logits)
    return (shares * gaps * finetune.TASK_WEIGHTS).sum() / len(MARKS)


def steps() -> Iterator[list[Batch]]:
    seen: list[Batch] = []
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        for path in pool.imap(lesson_file, range(ROUNDS)):
            new = pickle.loads(path.read_bytes())
            seen += new
            batches = new + random.choices(seen, k=STEPS_A_ROUND * BATCHES_A_STEP - len(new))
            random.shuffle(batches)
            yield from (batches[step::STEPS_A_ROUND] for step in range(STEPS_A_ROUND))


def main() -> None:
    random.seed(corpus.SEED), torch.manual_seed(corpus.SEED), torch.set_num_threads(1)
    held_out = answered(pieces_of(corpus.split().calibration))
    table, body = Table(), Body()
    matrices = [weight for weight in body.layers.parameters() if weight.dim() == 2]
    others = [weight for weight in (*table.parameters(), *body.parameters()) if weight not in set(matrices)]
    optimizers = (
        torch.optim.Muon(matrices, RATE, _DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, RATE / 2, (0.9, 0.98), weight_decay=_DECAY, fused=True),
    )
    peaks = [(group, group["lr"]) for optimizer in optimizers for group in optimizer.param_groups]
    losses = []
    for step, batches in enumerate(steps(), 1):
        progress = step / (ROUNDS * STEPS_A_ROUND)
        for group, peak in peaks:
            group["lr"] = peak * min(progress / _WARM_UP, 1 - progress)
        loss = divergence(logits_of(batches, table, body), batches)
        (loss / 256).backward()
        nn.utils.clip_grad_norm_(body.parameters(), 1.0)
        for optimizer in optimizers:
            optimizer.step()
            optimizer.zero_grad()
        losses.append(loss.item() / sum(len(batch.pieces) for batch in batches))
        if step % STEPS_A_ROUND == 0:
            torch.save((table.state_dict(), body.state_dict()), WEIGHTS)
            with torch.no_grad():
                gap = divergence(logits_of(held_out, table, body), held_out) / len(corpus.split().calibration)
            print(f"{progress:.0%}: divergence {fmean(losses[-STEPS_A_ROUND:]):.4f}, held out {gap:.4f}", flush=True)


if __name__ == "__main__":
    main()
