"""The sense of a noun that agrees with the label: as a city, "capital" is a seat of government and not wealth."""

from collections.abc import Mapping, Sequence
from operator import itemgetter

from qa_front.analysis import coarse_of
from qa_front.lexicon import wordnet
from qa_front.rules.layers import FocusLabel

_ANY_THING = "ENTY:other"  # takes in every sense that points to no other label
_SAME_LABEL, _SAME_CLASS, _NO_LABEL, _OTHER_CLASS = range(4)


def agreeing_hypernyms(
    focus_labels: Mapping[str, FocusLabel], lemma: str, label: str, synsets: Sequence[str]
) -> tuple[str, ...]:
    """The commonest of the senses that agree best with the label and its synsets, and all that lie above it."""
    nouns, kinds = wordnet.english(), frozenset(synsets)

    def disagreement(hypernyms: tuple[str, ...]) -> int:
        nearest = next(filter(None, map(focus_labels.get, hypernyms)), None)
        if not kinds.isdisjoint(hypernyms) or label == (nearest.label if nearest else _ANY_THING):
            return _SAME_LABEL
        if nearest is None:
            return _NO_LABEL
        return _SAME_CLASS if coarse_of(nearest.label) == coarse_of(label) else _OTHER_CLASS

    best: tuple[int, tuple[str, ...]] = (_OTHER_CLASS + 1, ())
    for sense in range(len(nouns.senses(lemma))):
        hypernyms = nouns.hypernyms(lemma, sense)
        if (degree := disagreement(hypernyms)) == _SAME_LABEL:
            return hypernyms
        best = min(best, (degree, hypernyms), key=itemgetter(0))
    return best[1]
