"""The summary of a log, as plain data."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from qa_front.reading import Reader
from qa_front.summary import clustering, picking
from qa_front.summary.log import Log, Sampled
from qa_front.summary.topics import Topic, describe

_FOCUS_WORDS = 30


@dataclass(frozen=True)
class Share:
    name: str
    messages: int
    share: float


@dataclass(frozen=True)
class Pick:
    question: str
    label: str  # the model's, for a person to correct
    confidence: float
    copies: int  # in the sample
    topic: int
    line: int


@dataclass(frozen=True)
class Summary:
    messages: int
    left_out: int
    sampled: int  # the messages that the topics and picks come from
    unsure: int
    strategies: list[Share]
    labels: list[Share]
    forms: list[Share]
    focus_words: list[Share]
    topics: list[Topic]
    to_label: list[Pick]


def summarize(
    log: Log,
    sample: Sequence[Sampled],
    reader: Reader,
    *,
    topics: int | None,
    picks: int,
    advance: Callable[[int], None],
) -> Summary:
    """`advance` hears of each block of the sample as it is encoded."""
    copies = np.array([len(message.lines) for message in sample], np.float32)
    confidences = np.array([message.analysis.confidence for message in sample], np.float32)
    vectors = clustering.encode([message.analysis.question for message in sample], reader, advance)
    smoothed = clustering.smooth(vectors)
    found = list(describe(sample, vectors, clustering.cluster(vectors, smoothed, topics), log.messages))
    topic_of = {line: topic.number for topic in found for line in topic.lines}
    picked = [sample[position] for position in picking.pick(vectors, smoothed, copies, confidences, picks)]

    def shares(counts: Counter[str], most: int | None = None) -> list[Share]:
        return [Share(name, count, count / log.messages) for name, count in counts.most_common(most)]

    return Summary(
        messages=log.messages,
        left_out=log.left_out,
        sampled=int(copies.sum()),
        unsure=log.unsure,
        strategies=shares(log.strategies),
        labels=shares(log.labels),
        forms=shares(log.forms),
        focus_words=shares(log.focus_words, _FOCUS_WORDS),
        topics=found,
        to_label=[
            Pick(
                question=message.analysis.question,
                label=message.label,
                confidence=message.analysis.confidence,
                copies=len(message.lines),
                topic=topic_of[message.lines[0]],
                line=message.lines[0],
            )
            for message in picked
        ],
    )
