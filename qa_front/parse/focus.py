"""Whether the head word is the focus, the noun that names the kind of answer."""

from collections.abc import Mapping, Sequence

from qa_front.parse import Parse
from qa_front.parse.head import Head
from qa_front.parse.phrases import BE

_SHORT_QUERY = 5  # words; in these the parser often takes a noun for a verb


class FocusFinder:
    def __init__(self, word_lists: Mapping[str, Sequence[str]]) -> None:
        self._requests = frozenset([*word_lists["requests"], *word_lists["wanting_verbs"]])
        self._auxiliaries = frozenset(word_lists["auxiliaries"])
        self._comparisons = frozenset(word_lists["versus_words"])
        self._indefinite = frozenset(word_lists["indefinite_articles"])

    def names_answer(self, head: Head, parse: Parse) -> bool:
        words, tags, _, _, _ = parse
        at = head.word
        if head.role == "equated":  # "what is a tannin" asks what the noun means
            is_bare = words[at - 1] in self._indefinite or (words[at - 1] in BE and tags[at - 1] != "POS")
            return not (at == len(words) - 1 and is_bare)
        return self._is_sought(at, parse) if head.role == "topic" else head.role != "argument"

    def _is_sought(self, at: int, parse: Parse) -> bool:
        words, tags, heads, deps, _ = parse
        if len(words) == 1 or not self._comparisons.isdisjoint(words):
            return False
        subjects = [i for i, dep in enumerate(deps) if dep.startswith(("nsubj", "expl")) and deps[heads[i]] == "ROOT"]
        if len(words) <= _SHORT_QUERY and self._auxiliaries.isdisjoint(words):
            subjects = [i for i in subjects if tags[i] == "PRP"]
        is_inverted = words[0] in self._auxiliaries
        if not subjects:
            return not is_inverted
        # Of a full sentence, only "can you give me the CODE", "the CAPITAL of Peru is" and "he mined this METAL".
        if at in subjects:
            return words[-1] in BE
        is_quiz_clue = words[at - 1] == "this" and at == len(words) - 1 and "PRP" not in tags and not is_inverted
        is_request = words[heads[at]] in self._requests or "me" in words[heads[at] + 1 : heads[at] + 2]
        return is_quiz_clue or (is_request and words[at - 1] not in self._indefinite)


def names_of(words: Sequence[str], noun: int, lemma: str | None) -> tuple[str, ...]:
    """The names under which a rule may list a noun, longest first: "order_numbers", "order_number", "numbers"..."""
    word = words[noun]
    singular = (lemma or word.removesuffix("s")).rpartition("_")[2]
    names: tuple[str, ...] = (word, singular)
    prefix = ""
    for modifier in words[max(0, noun - 2) : noun][::-1]:
        prefix = f"{modifier}_{prefix}"
        names = (prefix + word, prefix + singular, *names)
    return names
