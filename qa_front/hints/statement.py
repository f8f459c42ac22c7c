"""A question as the statement that would answer it, less the answer: "When did Tesla die?" gives "Tesla died"."""

import re
from collections.abc import Mapping, Sequence

from qa_front.lexicon import wordnet
from qa_front.parse import Parse
from qa_front.parse.phrases import BE
from qa_front.reading import Reading

_FULL_FORMS = {"'s": "is", "'re": "are", "'ll": "will", "'d": "did", "'ve": "have", "ca": "can", "wo": "will"}
_SUBJECTS = frozenset({"nsubj", "nsubjpass", "expl", "attr"})
_LOOSE_PUNCTUATION = re.compile(r" (?=n't\b|'(?:s|re|ve|ll|d|m)\b|[,;:%)])|(?<=[($£€]) ", re.IGNORECASE)
_LOOSE_QUOTES = re.compile(r"""(["']) (.+?) \1(?!\w)""")


class StatementMaker:
    def __init__(self, word_lists: Mapping[str, Sequence[str]]) -> None:
        self._auxiliaries = frozenset(word_lists.get("auxiliaries", ())).union(_FULL_FORMS)
        self._dropped_first = frozenset(word_lists.get("requests", ())) | {"if", "whether"}
        self._past = {pair.partition(" ")[0]: pair.partition(" ")[2] for pair in word_lists.get("irregular_past", ())}

    @staticmethod
    def join(words: Sequence[str]) -> str:
        text = " ".join(words)
        if text.replace(" ", "").isalnum():
            return text
        return _LOOSE_QUOTES.sub(r"\1\2\1", _LOOSE_PUNCTUATION.sub("", text))

    def make(self, reading: Reading, start: int, end: int) -> str:
        words, lower, wh = reading.question.words, reading.question.lower, reading.wh
        if start == end:
            return ""
        if wh is None or not start <= wh < end or reading.tree is None or lower[start] in self._auxiliaries:
            return self.join(self._uninvert(reading, start + (lower[start] in self._dropped_first), end))
        after = min(max(reading.tree.children[0].positions()) + 1, end)
        if reading.head and lower[reading.head.word + 1 : min(reading.head.word + 2, after)] == ["'s"]:
            return self.join(words[reading.head.word + 2 : end])  # "what country's capital is Lima"
        preposition = lower[wh - 1 : wh] if wh > start and reading.parse.tags[wh - 1] in ("IN", "TO") else []
        first = wh - len(preposition)
        if first > start and lower[first - 1] not in ",:;-" and after + 1 >= end:  # "Lima is in which country"
            return self.join(words[start:wh])
        clause = self._uninvert(reading, after, end)
        return self.join(clause + preposition) if clause else ""

    def _uninvert(self, reading: Reading, start: int, end: int) -> list[str]:
        """The words, with an auxiliary that stands before its subject put back after it."""
        words, lower = reading.question.words, reading.question.lower
        if start + 1 >= end or lower[start] not in self._auxiliaries:
            return words[start:end]
        auxiliary = [_FULL_FORMS.get(lower[start], lower[start])]
        subject = start + 1
        if lower[subject] == "n't":
            auxiliary.append("not")
            subject += 1
        rest = min(_end_of_subject(reading.parse, start, subject), end)
        if reading.head and reading.head.role == "equated" and lower[start] in BE and rest > subject:
            rest = end  # "the president in 1945 was"
        elif rest == end > subject + 1 and lower[start] in BE and lower[start - 1] == "why":
            rest -= 1  # "why is the sky blue" must have a predicate, whatever the parse says
        if auxiliary in (["do"], ["does"], ["did"]) and subject < rest < end and reading.parse.tags[rest][:2] == "VB":
            return [*words[subject:rest], self._inflect(lower[rest], auxiliary[0]), *words[rest + 1 : end]]
        return words[subject:rest] + auxiliary + words[rest:end]

    def _inflect(self, verb: str, auxiliary: str) -> str:
        if auxiliary == "do":
            return verb
        stem = verb[:-1] + "ie" if re.search("[^aeiou]y$", verb) else verb
        if auxiliary == "does":
            return (
                "has" if verb == "have" else stem + ("es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")
            )
        doubled = f"{verb}{verb[-1]}ed"
        if verb in self._past or (verb.endswith("ed") and not verb.endswith("eed")):
            return self._past.get(verb, verb)
        return doubled if wordnet.english().verb_lemma(doubled) == verb else stem.removesuffix("e") + "ed"


def _end_of_subject(parse: Parse, auxiliary: int, first: int) -> int:
    """The position after the subject that starts at `first`; `first` itself where none does."""
    words, _, heads, deps, _ = parse
    verb = heads[auxiliary] if deps[auxiliary].startswith("aux") else auxiliary
    if verb > auxiliary:
        while verb > first and heads[verb - 1] == heads[auxiliary] and deps[verb - 1] in ("aux", "auxpass", "neg"):
            verb -= 1
        has_subject = any(deps[i] in _SUBJECTS for i in range(first, verb))
        return verb if has_subject else first
    dependents = [i for i in range(first, len(words)) if heads[i] == verb and deps[i] != "punct"]
    if not dependents or deps[dependents[0]] not in _SUBJECTS:
        return first
    if len(dependents) == 1:
        return len(words)
    end = dependents[1]
    while end - 1 > dependents[0] and heads[end - 1] >= end:  # back to the first word of the next phrase
        end -= 1
    return end
