"""A question as the statement that would answer it, less the answer: "When did Tesla die?" gives "Tesla died"."""

import re
from collections.abc import Mapping, Sequence

from qa_front.hints.framing import PAUSES
from qa_front.hints.function_words import word_pairs, word_set
from qa_front.lexicon import inflection, wordnet
from qa_front.parse import Parse
from qa_front.parse.phrases import BE
from qa_front.reading import Reading

_SUBJECTS = frozenset({"nsubj", "nsubjpass", "expl", "attr"})
_AUXILIARIES = frozenset({"aux", "auxpass", "neg"})
_LOOSE_PUNCTUATION = re.compile(r" (?:(?=n't\b|'(?:s|re|ve|ll|d|m)\b|[,;:%)])|(?<=[($£€] ))", re.IGNORECASE)
_LOOSE_QUOTES = re.compile(r"""(["']) (.+?) \1(?!\w)""")


def join_words(words: Sequence[str]) -> str:
    text = " ".join(words)
    if text.replace(" ", "").isalnum():
        return text
    return _LOOSE_QUOTES.sub(lambda quote: quote[1] + quote[2] + quote[1], _LOOSE_PUNCTUATION.sub("", text))


class StatementMaker:
    def __init__(self, word_lists: Mapping[str, Sequence[str]]) -> None:
        self._full_forms = word_pairs(word_lists, "contraction_full_forms")
        self._auxiliaries = word_set(word_lists, "auxiliaries").union(self._full_forms)
        self._wh_words = word_set(word_lists, "wh_words")
        self._joiners = word_set(word_lists, "question_joiners")
        self._requests = word_set(word_lists, "requests")
        self._indirect = word_set(word_lists, "indirect_question_openers")
        self._with_predicate = word_set(word_lists, "question_words_with_predicate")
        self._idiom_endings = word_set(word_lists, "question_idiom_endings")
        self._barred_subjects = word_set(word_lists, "subjects_without_statement")
        self._empty = self._auxiliaries | word_set(word_lists, "stop_words")
        self._tenses = word_pairs(word_lists, "tense_auxiliaries")
        self._past = word_pairs(word_lists, "irregular_past")

    def end_of_first_question(self, reading: Reading, start: int, end: int) -> int:
        """Before the "and" of "what is MVCC and why does it matter"."""
        lower, tags = reading.question.lower, reading.parse.tags
        if "?" in lower[start + 1 : end]:
            end = lower.index("?", start + 1)
        if self._joiners.isdisjoint(lower):
            return end
        asks = start if lower[start] in self._auxiliaries or reading.wh is None else reading.wh
        for i in range(asks + 2, end - 1):
            if lower[i] in self._joiners:
                is_last = i + 2 == end
                if (lower[i + 1] in self._wh_words and (lower[i] not in PAUSES or is_last or tags[i + 1] == "WRB")) or (
                    lower[i + 1] in self._auxiliaries and not is_last and tags[i + 2] in ("PRP", "EX")
                ):
                    return i - (lower[i - 1] in PAUSES)
        return end

    def make(self, reading: Reading, start: int, end: int) -> str:
        """Empty where the words are no question, or cannot be put in order."""
        words = self._words(reading, start, end) if start < end and reading.tree else []
        lower = [word.lower() for word in words]
        if self._empty.issuperset(lower) or lower[0] in self._barred_subjects:
            return ""
        return join_words(words)

    def _words(self, reading: Reading, start: int, end: int) -> list[str]:
        words, lower, tags, wh = reading.question.words, reading.question.lower, reading.parse.tags, reading.wh
        if lower[start] in self._indirect and wh is None and PAUSES.isdisjoint(lower[start:end]):
            return words[start + 1 : end]
        if lower[start] in self._auxiliaries:
            return self._uninvert(reading, start, end, needs_subject=True)
        if wh is None or not start <= wh < end or reading.tree is None:
            return words[start:end] if lower[end - 1] in BE else []  # "the capital of Peru is"
        if not self._idiom_endings.isdisjoint(lower[wh + 1 : wh + 2]):
            return []
        after = min(max(reading.tree.children[0].positions()) + 1, end)
        if reading.head and reading.head.word + 1 < after and tags[reading.head.word + 1] == "POS":
            return words[reading.head.word + 2 : end]  # "what country's capital is Lima"
        preposition = lower[wh - 1 : wh] if wh > start and tags[wh - 1] in ("IN", "TO") else []
        first = wh - len(preposition)
        if first > start and lower[first - 1] not in PAUSES and after + 1 >= end:  # "Lima is in which country"
            return words[start:wh] if lower[start] not in self._requests else []
        clause = self._uninvert(reading, after, end, needs_subject=tags[wh] == "WRB" and after == wh + 1)
        has_verb = any(tag.startswith(("VB", "MD")) for tag in tags[after:end])
        return clause + preposition if clause and has_verb and tags[after] != "TO" else []

    def _uninvert(self, reading: Reading, start: int, end: int, *, needs_subject: bool) -> list[str]:
        """The words, with an auxiliary that stands before its subject put back after it."""
        words, lower, tags = reading.question.words, reading.question.lower, reading.parse.tags
        if start + 1 >= end or lower[start] not in self._auxiliaries:
            return words[start:end]
        auxiliary = [self._full_forms.get(lower[start], lower[start])]
        subject = start + 1
        if reading.parse.deps[subject] == "neg" and lower[subject] in self._full_forms:
            auxiliary.append(self._full_forms[lower[subject]])
            subject += 1
        rest = min(_end_of_subject(reading.parse, start, subject), end)
        if subject < end and tags[subject] == "EX":
            rest = subject + 1
        elif reading.head and reading.head.role == "equated" and lower[start] in BE and rest > subject:
            if tags[end - 1] == "IN":  # "what is the request for"
                return [*words[subject : end - 1], *auxiliary, words[end - 1]]
            rest = end  # "the president in 1945 was"
        elif rest == end > subject + 1 and lower[start] in BE and lower[start - 1] in self._with_predicate:
            rest -= 1
        tense = self._tenses.get(auxiliary[0]) if len(auxiliary) == 1 else None
        if tense:
            verb = (
                self._inflect(words[rest].lower(), tense) if subject < rest < end and tags[rest][:2] == "VB" else None
            )
            return [*words[subject:rest], verb, *words[rest + 1 : end]] if verb else []
        if needs_subject and rest == subject:
            return []
        return words[subject:rest] + auxiliary + words[rest:end]

    def _inflect(self, verb: str, tense: str) -> str | None:
        if tense == "vbp":
            return verb
        # People write "when did it started".
        lemma = verb if verb in wordnet.english().verbs else wordnet.english().verb_lemma(verb)
        return (
            inflection.third_person(lemma) if tense == "vbz" else self._past.get(lemma) or inflection.past_tense(lemma)
        )


def _end_of_subject(parse: Parse, auxiliary: int, first: int) -> int:
    """The position after the subject that starts at `first`; `first` itself where none does."""
    words, _, heads, deps, _ = parse
    verb = heads[auxiliary] if deps[auxiliary].startswith("aux") else auxiliary
    if verb > auxiliary:
        verb = next((i for i in range(first, verb) if heads[i] == heads[auxiliary] and deps[i] in _AUXILIARIES), verb)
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
