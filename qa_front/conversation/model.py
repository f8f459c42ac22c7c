"""The small network that chooses among the proposals, and the file that holds it."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate, chain, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from qa_front import shipped
from qa_front.conversation.dependence import Cue
from qa_front.conversation.edits import Choice

FOLDER = shipped.DATA / "follow_ups"
LEAST_SUPPORT = 0.5  # a wrong rewrite is worse than none, so its words must be likelier right than wrong


class Network(NamedTuple):
    """One hidden layer over the sum of an option's features. A softmax sets the options against leaving things be."""

    rows: Mapping[str, int]  # of `table`; row 0 is for unknown features, and is all zeros
    table: NDArray[np.float32]  # its first column goes straight to the score
    output: NDArray[np.float32]

    def __call__(self, choice: Choice) -> int | None:
        options = choice.options
        scores = self.scores([*(option.features for option in options), choice.features])
        if choice.kind == "placement":
            return int(scores[:-1].argmax())
        odds = np.exp(scores - scores.max())
        *shares, leave = (odds / odds.sum()).tolist()
        if choice.kind == "fragment":
            return shares.index(max(shares)) if 1 - leave > LEAST_SUPPORT else None
        # Phrases overlap, as "Bronze Age" and "the Bronze Age collapse" do, so each supports those that it resembles.
        likely = [(i, options[i].terms, share) for i, share in enumerate(shares) if share > 0.02]
        support = {
            i: sum(share * 2 * len(terms & other) / (len(terms) + len(other)) for _, other, share in likely)
            for i, terms, _ in likely
        }
        best = max(support, key=support.__getitem__, default=None)
        return best if best is not None and support[best] > LEAST_SUPPORT else None

    def scores(self, options: Sequence[Sequence[str]]) -> NDArray[np.float32]:
        # Each starts with an unknown feature, as reduceat cannot sum nothing.
        names = chain.from_iterable(("", *features) for features in options)
        rows = np.fromiter(map(self.rows.get, names, repeat(0)), np.intp)
        starts = list(accumulate((len(features) + 1 for features in options[:-1]), initial=0))
        sums = np.add.reduceat(self.table[rows], starts)
        scores: NDArray[np.float32] = sums[:, 0] + np.maximum(sums[:, 1:], 0) @ self.output
        return scores


@cache
def shipped_network() -> Network:
    with np.load(FOLDER / "chooser.npz") as arrays:
        rows = {name: row for row, name in enumerate(arrays["features"].tolist())}
        return Network(rows, arrays["table"].astype(np.float32), arrays["output"])


@cache
def shipped_cues() -> dict[Cue, float]:
    """A pair is written with a tab between its halves."""
    weights = json.loads((FOLDER / "dependence.json").read_bytes())["weights"]
    return {tuple(cue.split("\t")) if "\t" in cue else cue: weight for cue, weight in weights.items()}
