"""Describes each cluster of messages: its size, its telling words and its typical messages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from qa_front.classification.linear import Floats
from qa_front.summary.clustering import SAME_WORDING, Ints, centrality, members_of
from qa_front.summary.log import UNSURE_BELOW, Sampled
from qa_front.summary.words import telling_words, term_shares

_TYPICAL = 4
_LONGEST_NAME = 40  # for a topic with no telling words


@dataclass(frozen=True)
class Topic:
    number: int  # from 1, by size
    messages: int  # an estimate, where the log was sampled
    share: float
    words: list[str]
    typical: list[str]
    label: str  # the commonest
    label_share: float
    unsure_share: float
    lines: list[int]  # where its sampled messages are in the file

    @property
    def name(self) -> str:
        return ", ".join(self.words) or self.typical[0][:_LONGEST_NAME]


def describe(sample: Sequence[Sampled], vectors: Floats, clusters: Ints, messages: int) -> Iterator[Topic]:
    """The largest first. `messages` is the size of the whole log."""
    copies = np.array([len(message.lines) for message in sample], np.float32)
    everywhere = term_shares(sample)
    groups = sorted(members_of(clusters), key=lambda group: -copies[group].sum())
    for number, group in enumerate(groups, start=1):
        members = [sample[position] for position in group]
        rows = [message for message in members for _ in message.lines]
        share = len(rows) / int(copies.sum())
        [(label, with_label)] = Counter(message.label for message in rows).most_common(1)
        yield Topic(
            number=number,
            messages=round(share * messages),
            share=share,
            words=telling_words(term_shares(members), everywhere),
            typical=[members[position].analysis.question for position in _typical(vectors[group], copies[group])],
            label=label,
            label_share=with_label / len(rows),
            unsure_share=sum(message.analysis.confidence < UNSURE_BELOW for message in rows) / len(rows),
            lines=sorted(line for message in members for line in message.lines),
        )


def _typical(vectors: Floats, copies: Floats) -> list[int]:
    chosen: list[int] = []
    for position in np.argsort(-centrality(vectors, copies), kind="stable"):
        if len(chosen) < _TYPICAL and (vectors[chosen] @ vectors[position] < SAME_WORDING).all():
            chosen.append(int(position))
    return chosen
