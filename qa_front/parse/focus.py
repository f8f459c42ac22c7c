"""Whether the head word is the focus, the noun that names the kind of answer."""

from collections.abc import Collection, Sequence

from qa_front.parse import Parse
from qa_front.parse.head import Head
from qa_front.parse.phrases import BE

_COMPARISONS = frozenset({"vs", "vs.", "versus"})
_SHORT_QUERY = 5  # words; in these the parser often takes a noun for a verb


def names_answer(head: Head, parse: Parse, requests: Collection[str], auxiliaries: Collection[str]) -> bool:
    words, tags, heads, deps, _ = parse
    at = head.word
    if head.role == "equated":  # "what is a tannin" asks what the noun means
        return not (at == len(words) - 1 and words[at - 1] in ("a", "an", "is", "are", "'s") and tags[at - 1] != "POS")
    if head.role != "topic":
        return head.role != "argument"
    if len(words) == 1 or not _COMPARISONS.isdisjoint(words):
        return False
    subjects = [i for i, dep in enumerate(deps) if dep.startswith(("nsubj", "expl")) and deps[heads[i]] == "ROOT"]
    if len(words) <= _SHORT_QUERY and not any(word in auxiliaries for word in words):
        subjects = [i for i in subjects if tags[i] == "PRP"]
    if not subjects:
        return words[0] not in auxiliaries
    # Of a full sentence, only "can you give me the CODE", "the CAPITAL of Peru is" and "he mined this METAL".
    if at in subjects:
        return words[-1] in BE
    is_quiz_clue = (
        words[at - 1] == "this" and at == len(words) - 1 and "PRP" not in tags and words[0] not in auxiliaries
    )
    is_request = words[heads[at]] in requests or "me" in words[heads[at] + 1 : heads[at] + 2]
    return is_quiz_clue or (is_request and words[at - 1] not in ("a", "an"))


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
