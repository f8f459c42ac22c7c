"""Prunes the encoder to a part of its cost, teaches it to follow its full self, and saves it for the package."""

import copy
import random

import torch
from torch import Tensor

from tools import corpus
from tools.building import finetune, pruning
from tools.building.export_encoder import export
from tools.building.train_encoder import Lessons, Student, without_idle_needs

LAYER_COSTS = (1, 1, 0.65, 0.65, 0.4, 0.4)  # how much each layer's work counts against it
# The share of the full cost that each cut leaves, and how many epochs follow it.
ROUNDS = ((0.8, 0.1), (0.6, 8))
_SAMPLES = 3_000
_STATES_WEIGHT = 1.5
_FULL_SHARE = 0.6  # of the target; the rest is what the full encoder itself was taught


class Pruned(Student):
    """It learns the full encoder's answers, and its state of each piece at each exit."""

    def __init__(self, full: Student) -> None:
        super().__init__(dropout=False)
        self.load_state_dict(full.state_dict())
        self._full = [copy.deepcopy(full).requires_grad_(False).bfloat16()]  # in a list, so that it is not saved

    def loss(self, pieces: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        [full], vectors = self._full, self.vectors(pieces)
        with torch.no_grad():
            wanted = full.states(vectors.bfloat16()).float()
            answers = without_idle_needs(finetune.per_task(torch.softmax, full.logits(wanted, pieces)[-1]))
        states = self.states(vectors)
        logits = self.logits(states, pieces)
        gaps = (states - wanted).square().mean((2, 3)) / wanted.var((1, 2, 3))[:, None]
        return self.cross_entropy(logits, targets.lerp(answers, _FULL_SHARE)) + _STATES_WEIGHT * gaps.sum(), logits


def pruned(full: Student) -> Pruned:
    torch.manual_seed(corpus.SEED)
    model, rng, (texts, targets, chances) = Pruned(full), random.Random(corpus.SEED), Lessons.of_corpus()
    blocks = pruning.blocks_of(model, LAYER_COSTS)
    full_cost, pieces = pruning.cost(blocks), model.pieces(texts)
    for number, (share, epochs) in enumerate(ROUNDS):
        sample = rng.choices(pieces, chances, k=_SAMPLES)
        batches = (torch.tensor([sample[row] for row in batch]) for batch in finetune.batches(sample, 1024, rng))
        pruning.prune(model, blocks, batches, share * full_cost)
        print(f"chunks of attention and of neurons, by layer: {[block.chunks for block in blocks]}", flush=True)
        seen = [chance * min(epochs, 1) for chance in chances]
        finetune.finetune(
            model, texts, targets, name="pruned", epochs=max(int(epochs), 1), rate=2e-4, chances=seen, seed=number
        )
    return model


def save(model: Student) -> None:
    samples = model.pieces(random.Random(corpus.SEED).sample(corpus.split().training, 500))
    export(model.body, model.head[-1], [pieces[:-1] for pieces in samples])


def main() -> None:
    full = Student()
    full.load_state_dict(torch.load(corpus.BUILD / "encoder.pt"))
    save(pruned(full))


if __name__ == "__main__":
    main()
