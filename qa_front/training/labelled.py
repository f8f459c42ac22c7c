"""Readings with their labels, and the examples that training adds to them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import regex
from numpy.typing import NDArray

from qa_front.classification.meaning import Meanings
from qa_front.errors import InputError
from qa_front.reading import Reader, Reading
from qa_front.rules.layers import Rules
from qa_front.rules.source import did_you_mean
from qa_front.text.normalization import digest

_FEW = 2_000  # examples, up to which ten folds are quick, and five would leave a rare label too few
_NAME_WORD = regex.compile(r"\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})")
_LATIN_ACCENTS = regex.compile(r"(?<=\p{Latin})\p{Mn}+")  # in other scripts, marks are vowels, and nobody drops them
_STROKED = str.maketrans("đĐłŁøØ", "dDlLoO")  # Unicode does not take these apart


@dataclass(frozen=True)
class Labelled:
    readings: Sequence[Reading]
    labels: Sequence[str]
    rules: Rules
    reader: Reader
    meanings: Meanings = field(default_factory=lambda: Meanings(None))

    def __len__(self) -> int:
        return len(self.labels)

    def rows(self, rows: Iterable[int]) -> Self:
        chosen = list(rows)
        return replace(self, readings=[self.readings[i] for i in chosen], labels=[self.labels[i] for i in chosen])

    def digests(self) -> NDArray[np.uint64]:
        return np.array([digest(reading.raw) for reading in self.readings], np.uint64)

    def word_list(self, name: str | None) -> tuple[str, ...]:
        lists = self.rules.word_lists
        if name and name not in lists:
            raise InputError(f"no rule file has the word list {name!r}{did_you_mean(name, lists)}")
        return tuple(word.lower() for word in lists[name]) if name else ()

    def folds(self) -> list[tuple[list[int], list[int]]]:
        """Rows to train on and rows to test on. Each label is spread evenly, and copies of a text stay together."""
        _, first, text_of_row = np.unique(self.digests(), return_index=True, return_inverse=True)
        if len(first) < 2:
            raise InputError("training needs at least two different questions")
        count = min(10 if len(first) <= _FEW else 5, len(first))
        # The digests are in no order that means anything, so dealing them out by label is a random split.
        fold_of_text = np.argsort(np.argsort(np.array(self.labels)[first], kind="stable")) % count
        held = [fold_of_text[text_of_row] == fold for fold in range(count)]
        return [(np.flatnonzero(~rows).tolist(), np.flatnonzero(rows).tolist()) for rows in held]

    def with_label_names(self) -> Self:
        """A name such as card_not_working or cardNotWorking is one more example of its label."""
        names = {label: " ".join(_NAME_WORD.findall(label)).lower() for label in sorted(set(self.labels))}
        return self._with([(name, label) for label, name in names.items() if re.search(r"\w{3}", name)])

    def with_unaccented_copies(self) -> Self:
        """People often leave accents off. The originals stay, so that accents still tell words apart where typed."""
        pairs = ((reading.raw, label) for reading, label in zip(self.readings, self.labels, strict=True))
        return self._with([(bare, label) for text, label in pairs if (bare := without_accents(text)) != text])

    def _with(self, examples: Sequence[tuple[str, str]]) -> Self:
        readings = self.reader.read_all([text for text, _ in examples])
        labels = [label for _, label in examples]
        return replace(self, readings=[*self.readings, *readings], labels=[*self.labels, *labels])


def without_accents(text: str) -> str:
    return unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", text)).translate(_STROKED))
