"""The sense of a noun that agrees with the label: as a city, "capital" is a seat of government and not wealth."""

from qa_front.analysis import coarse_of
from qa_front.lexicon import wordnet
from qa_front.rules.layers import Rules

_ANY_THING = "ENTY:other"  # takes in every sense that points to no other label
_SAME_LABEL, _SAME_CLASS, _NO_LABEL, _OTHER_CLASS = range(4)


def agreeing_hypernyms(rules: Rules, lemma: str, label: str) -> tuple[str, ...]:
    """The commonest of the senses that agree best, and all that lie above it."""
    nouns = wordnet.english()
    senses = (nouns.hypernyms(lemma, sense) for sense in range(len(nouns.senses(lemma))))
    kinds = frozenset(rules.label(label).synsets or ())

    def disagreement(hypernyms: tuple[str, ...]) -> int:
        nearest = next(filter(None, map(rules.focus_labels.get, hypernyms)), None)
        if not kinds.isdisjoint(hypernyms) or label == (nearest.label if nearest else _ANY_THING):
            return _SAME_LABEL
        if nearest is None:
            return _NO_LABEL
        return _SAME_CLASS if coarse_of(nearest.label) == coarse_of(label) else _OTHER_CLASS

    return min(senses, key=disagreement, default=())
