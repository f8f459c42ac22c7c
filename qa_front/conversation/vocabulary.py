"""The words of rules/follow_ups.yaml, and what else is known about a single word."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from qa_front.lexicon import wordnet
from qa_front.lexicon import words as lexicon
from qa_front.lexicon.memo import memoized

_RARITY_RANKS = (500, 1500, 4000, 10_000, 25_000)  # in the lexicon; each is about three times the last
_PRONOUN_CLASSES = ("singular", "plural", "masculine", "feminine", "place")
# The first of these that lies above a noun's commonest sense is its sort.
_SORTS = (
    "person.n.01", "animal.n.01", "plant.n.02", "location.n.01", "organization.n.01", "group.n.01", "food.n.01",
    "substance.n.01", "structure.n.01", "artifact.n.01", "condition.n.01", "time_period.n.01", "measure.n.02",
    "communication.n.02", "act.n.02", "event.n.01", "cognition.n.01", "attribute.n.02", "relation.n.01",
    "process.n.06", "object.n.01",
)  # fmt: skip


class Vocabulary:
    def __init__(self, word_lists: Mapping[str, Sequence[str]]) -> None:
        def words(*names: str) -> frozenset[str]:
            return frozenset(word.lower() for name in names for word in word_lists.get(name, ()))

        def phrases(name: str) -> list[list[str]]:
            return sorted(map(str.split, sorted(words(name))), key=len, reverse=True)

        self.demonstratives = words("follow_up_demonstratives")
        self.pronouns = (
            {word: kind for kind in _PRONOUN_CLASSES for word in words(f"follow_up_{kind}_pronouns")}
            | dict.fromkeys(self.demonstratives, "demonstrative")
            | dict.fromkeys(words("follow_up_substitutes"), "substitute")
        )
        self.possessives = words("follow_up_possessives")
        self.speakers = words("follow_up_speaker_pronouns")
        self.openings, self.closings = phrases("follow_up_openings"), phrases("follow_up_closings")
        self.conditions = words("follow_up_conditions")
        self.bare_times = words("follow_up_bare_times")
        self.acknowledgements = words("follow_up_acknowledgements") | {",", "!", "-"}
        self.comparisons = words("follow_up_comparisons")
        self.requests = words("requests")
        self._impersonal = [f" {phrase} " for phrase in words("follow_up_impersonal_phrases")]
        self.motion_verbs = words("follow_up_motion_verbs")
        self.quantifiers = words("follow_up_quantifiers")
        self.conjunctions = words("follow_up_conjunctions")
        self.name_joiners = words("follow_up_name_joiners")
        self.fragment_links = sorted(words("follow_up_fragment_links"))
        self.links = sorted(words("follow_up_links"))
        self.empty_nouns = words("follow_up_empty_nouns")
        self.aspect_nouns = words("follow_up_aspect_nouns")
        self.setting_nouns = words("follow_up_setting_nouns")
        self.platforms = words("follow_up_platforms")
        self.task_verbs, self.directions = words("follow_up_task_verbs"), words("follow_up_directions")
        self.firm_endings = words("follow_up_firm_endings")
        self.idle_adjectives = words("follow_up_idle_adjectives")
        self.generic = self.aspect_nouns | self.idle_adjectives
        self.participles = dict(pair for pair in phrases("follow_up_participles") if len(pair) == 2)
        self.wh_words, self.auxiliaries = words("wh_words"), words("auxiliaries")
        self.function_words = words("stop_words", "wh_words", "auxiliaries", "follow_up_function_words")
        self._term = memoized(partial(_term, self.function_words))

    def terms(self, words: Iterable[str]) -> frozenset[str]:
        """Of lower-case words, those that name a topic, without their plural endings."""
        return frozenset(filter(None, map(self._term, words)))

    def task_verb(self, word: str) -> str:
        """The listed verb that a word is, or is the -ing form of: "stop" for "stopping". Otherwise empty."""
        stem = word.removesuffix("ing")
        forms = (word,) if stem == word else (word, stem, f"{stem}e", stem[:-1])
        return next((form for form in forms if form in self.task_verbs), "")

    def is_impersonal(self, words: Sequence[str], at: int) -> bool:
        """Whether a pronoun is the "it" of "is it raining"."""
        around = f" {' '.join(words[max(0, at - 2) : at + 3])} "
        return words[at] == "it" and any(phrase in around for phrase in self._impersonal)

    def is_acknowledgement(self, words: Sequence[str]) -> bool:
        """Not "is that all?", which asks."""
        return self.acknowledgements.issuperset(words) and self.auxiliaries.isdisjoint(words[:1])


def _term(function_words: frozenset[str], word: str) -> str:
    is_content = word not in function_words and word.rstrip("+#")[-1:].isalnum()  # also "c++" and "c#"
    return singular(word) if is_content else ""


@memoized
def singular(word: str) -> str:
    return (wordnet.english().lemma(word, plural=True) or word[:-1]) if word.endswith("s") and len(word) > 3 else word


def rarity(word: str) -> int:
    """From 0 for the commonest words to 6 for an unknown one."""
    rank = lexicon.english().rank(word)
    return bisect_left(_RARITY_RANKS, rank) if rank else len(_RARITY_RANKS) + 1


@memoized
def sort_of(noun: str) -> str:
    above = wordnet.english().hypernyms(singular(noun))
    return next((sort.partition(".")[0] for sort in _SORTS if sort in above), "other" if above else "unknown")


@memoized
def clusters(word: str) -> tuple[str, str]:
    """The broad and the narrow group of words that are used like it."""
    broad, narrow = lexicon.english().exemplars(word) or ("", "")
    return broad, narrow
