"""The small network that chooses among the proposals, and the file that holds it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain, repeat
from sys import intern

import numpy as np
from numpy.typing import NDArray

from qa_front import shipped
from qa_front.conversation.choices import Choice
from qa_front.conversation.dependence import Cue

NETWORK = shipped.DATA / "follow_ups" / "chooser.npz"
CUES = shipped.DATA / "follow_ups" / "dependence.json"
# How likely it must be that a gap wants filling at all, and how well the best phrase must be supported. These are the
# highest round figures that kept F1 on held-out written conversations and on cast2019_dev.
LEAST_NEED = {"pronoun": 0.3, "description": 0.5, "omission": 0.35, "fragment": 0.5}
LEAST_SUPPORT = 0.25
_NEGLIGIBLE = 0.02


@dataclass(frozen=True)
class Network:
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
        if 1 - leave < LEAST_NEED[choice.kind]:
            return None
        if choice.kind == "fragment":
            return int(scores[:-1].argmax())
        # Phrases overlap, as "Silk Road" and "the Silk Road trade" do, so each supports those that it resembles.
        likely = [(i, options[i].terms, share) for i, share in enumerate(shares) if share > _NEGLIGIBLE]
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
    with np.load(NETWORK) as arrays:
        rows = {name: row for row, name in enumerate(arrays["features"].tolist())}
        return Network(rows, arrays["table"].astype(np.float32), arrays["output"])


@cache
def shipped_cues() -> dict[Cue, float]:
    return {named_cue(name): weight for name, weight in json.loads(CUES.read_bytes())["weights"].items()}


def cue_name(cue: Cue) -> str:
    """JSON has no pairs as keys, and no word holds a tab."""
    return cue if isinstance(cue, str) else "\t".join(cue)


def named_cue(name: str) -> Cue:
    first, tab, second = name.partition("\t")
    return (intern(first), intern(second)) if tab else first
