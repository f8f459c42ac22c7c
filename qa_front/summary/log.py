"""Reads a log once, in bounded memory: it counts every message, and keeps a random sample."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from qa_front.analysis import NO_LABEL, Analysis
from qa_front.analyzer import Analyzer
from qa_front.batching import BATCH_SIZE
from qa_front.files.tables import Table
from qa_front.text.normalization import digest

SAMPLE_SIZE = 10_000  # a topic's share is then right to within a point, and encoding takes about ten seconds
UNSURE_BELOW = 0.8  # a calibrated model is then wrong at least one time in five
_MOST_FOCUS_WORDS = 100_000  # beyond this, the rarer half is forgotten
_MOST_PROBLEMS = 100  # that are kept for the page


class Sampled(NamedTuple):
    """A message of the sample, with its copies: those that differ only in case, spacing and punctuation."""

    analysis: Analysis
    lines: list[int]

    @property
    def label(self) -> str:
        return self.analysis.label or NO_LABEL


class Log:
    def __init__(self) -> None:
        self.messages = self.unsure = self.left_out = 0
        self.problems: list[str] = []
        self.strategies: Counter[str] = Counter()
        self.labels: Counter[str] = Counter()
        self.forms: Counter[str] = Counter()
        self.focus_words: Counter[str] = Counter()
        self._reservoir: list[tuple[int, Analysis]] = []
        self._random = random.Random(0)

    def read(self, table: Table, analyzer: Analyzer) -> Iterator[tuple[int, list[str]]]:
        """After each batch, gives the number of its rows, and what was wrong with any of them."""
        while rows := list(islice(table.rows, BATCH_SIZE)):
            problems = []
            for row, result in zip(rows, analyzer.analyze_batch([row.question for row in rows]), strict=True):
                if isinstance(result, Analysis) and not row.error:
                    self.add(row.line, result)
                else:
                    problems.append(f"{table.name}:{row.line}: {row.error or result}")
            self.left_out += len(problems)
            self.problems += problems[: _MOST_PROBLEMS - len(self.problems)]
            yield len(rows), problems

    def add(self, line: int, analysis: Analysis) -> None:
        self.messages += 1
        self.unsure += analysis.confidence < UNSURE_BELOW
        self.strategies[analysis.hints.strategy] += 1
        self.labels[analysis.label or NO_LABEL] += 1
        self.forms[analysis.form] += 1
        if analysis.focus:
            self.focus_words[analysis.focus.lower()] += 1
            if len(self.focus_words) > _MOST_FOCUS_WORDS:
                self.focus_words = Counter(dict(self.focus_words.most_common(_MOST_FOCUS_WORDS // 2)))
        # Reservoir sampling: each message so far has the same chance of being held.
        if self.messages <= SAMPLE_SIZE:
            self._reservoir.append((line, analysis))
        elif (place := self._random.randrange(self.messages)) < SAMPLE_SIZE:
            self._reservoir[place] = line, analysis

    def sample(self) -> list[Sampled]:
        """In the order of their digests, which is as good as random and does not depend on the log's own."""
        distinct: dict[int, Sampled] = {}
        for line, analysis in sorted(self._reservoir, key=lambda held: held[0]):
            distinct.setdefault(digest(analysis.question), Sampled(analysis, [])).lines.append(line)
        return [distinct[key] for key in sorted(distinct)]
