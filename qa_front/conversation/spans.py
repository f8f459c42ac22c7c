"""The stretches of a sentence that may be borrowed or replaced. Each rule proposes; most proposals are never used."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qa_front.conversation.vocabulary import Vocabulary
from qa_front.parse import Parse, Sentence
from qa_front.parse.phrases import BE

DETERMINERS = ("DT", "PRP$")  # tags
PREPOSITIONS = ("IN", "TO")

_MODIFIERS = frozenset({"det", "amod", "compound", "nummod", "nmod", "poss", "case", "predet"})
_LONGEST = 9  # words


class Span(NamedTuple):
    start: int
    end: int
    head: int
    shape: str  # the rule that proposed it


def noun_phrases(parse: Parse) -> list[Span]:
    """Each noun with what stands before it, and with a number after it: "the Boeing 747"."""
    _, tags, heads, deps, _ = parse
    spans: list[Span] = []
    end = len(tags)
    while end > 0:
        head = end - 1
        if tags[head] == "CD" and head and tags[head - 1].startswith("NN") and heads[head] <= head:
            head -= 1
        is_gerund = tags[head] in ("VBG", "FW", "XX", "ADD") and deps[head] in ("nsubj", "pobj", "dobj", "attr", "conj")
        if not (
            tags[head].startswith("NN") or is_gerund or _ends_subject(parse, head) or _is_number_of_noun(parse, head)
        ):
            end -= 1
            continue
        start = head
        while start and _modifies(parse, start - 1, end) and tags[start] not in DETERMINERS:
            start -= 1
        while tags[start] in ("POS", "HYPH", "CC", "RB"):
            start += 1
        spans.append(Span(start, end, head, "phrase"))
        end = start
    return spans[::-1]


def _ends_subject(parse: Parse, at: int) -> bool:
    """The last word of a subject, which the parser may set apart: "What does git REBASE do?"."""
    _, tags, heads, deps, _ = parse
    if at == 0 or deps[at] != "nsubj" or not tags[at - 1].startswith("NN") or not tags[at].startswith(("NN", "VB")):
        return False
    return heads[at - 1] == at or (deps[at - 1] == "nsubj" and heads[at - 1] == heads[at] > at)


def _is_number_of_noun(parse: Parse, at: int) -> bool:
    """As in "my order #12345", however it is tagged."""
    word = parse.words[at]
    return at > 0 and word[0] == "#" and any(map(str.isdigit, word)) and parse.tags[at - 1].startswith("NN")


def _modifies(parse: Parse, at: int, end: int) -> bool:
    tag, dep = parse.tags[at], parse.deps[at]
    if tag.startswith("W") or parse.words[at] in ("many", "much", "some", "any", "no"):
        return False
    if _ends_subject(parse, at + 1) or _is_number_of_noun(parse, at + 1):
        return True
    if dep in ("cc", "conj") and parse.heads[at] < at:  # "the salt and pepper shakers"
        first = parse.heads[at]
        return parse.deps[first] in _MODIFIERS and at < parse.heads[first] < end
    return tag in ("POS", "HYPH") or (dep in _MODIFIERS and (at < parse.heads[at] < end or tag.startswith("NN")))


def proposals(sentence: Sentence, phrases: Sequence[Span], vocabulary: Vocabulary) -> Iterator[Span]:
    """`phrases` are the sentence's noun phrases."""
    parse, words, pronouns = sentence.parse, sentence.parse.words, vocabulary.pronouns
    for start, end, head, shape in (
        *phrases,
        *_joined(parse, phrases, vocabulary),
        *_names(sentence, vocabulary),
        *_subject_matter(parse, vocabulary),
        *(part for phrase in phrases for part in _inner(parse, phrase)),
        *action(parse),
    ):
        start += words[start] in pronouns and parse.tags[start] != "CD"  # "its symptoms"
        if 0 < end - start <= _LONGEST and words[head] not in vocabulary.empty_nouns:
            inside = words[start:end]
            is_balanced = inside.count("(") == inside.count(")") and inside.count('"') % 2 == 0
            if is_balanced and (shape == "name" or pronouns.keys().isdisjoint(inside)):
                yield Span(start, end, head, shape)


def entities(sentence: Sentence) -> Iterator[Span]:
    """Names, dates and amounts, each with its currency sign."""
    marks = sentence.parse.entities
    for start, mark in enumerate(marks):
        if mark[0] == "B":
            end = next((i for i in range(start + 1, len(marks)) if marks[i][0] != "I"), len(marks))
            yield Span(start - (start > 0 and sentence.parse.tags[start - 1] == "$"), end, end - 1, "entity")


def _subject_matter(parse: Parse, vocabulary: Vocabulary) -> Iterator[Span]:
    """The few words after "what is" or "tell me about", where the parser did not take them for a noun phrase."""
    words, tags = parse.words, parse.tags
    is_definition = tags[0] == "WP" and not BE.isdisjoint(words[1:2])
    start = words.index("about") + 1 if "about" in words[:6] else 2 if is_definition else 0
    is_misparsed = any(tag.startswith("VB") for tag in tags[start:]) or not tags[-1].startswith("NN")
    if 0 < start < len(words) <= start + 4 and is_misparsed and words[-1] not in vocabulary.function_words:
        yield Span(start, len(words), len(words) - 1, "rest")


def _joined(parse: Parse, phrases: Sequence[Span], vocabulary: Vocabulary) -> Iterator[Span]:
    """Phrases such as "the history of glass" and "cats and dogs"."""
    for at, first in enumerate(phrases):
        end = first.end
        for later in phrases[at + 1 : at + 3]:
            if later.start != end + 1:
                break
            if parse.words[end] in vocabulary.conjunctions:
                yield Span(first.start, later.end, later.head, "pair")
            elif parse.tags[end] == "IN" and (parse.words[end] == "of" or first.start <= parse.heads[end] < end):
                yield Span(first.start, later.end, first.head, "of" if parse.words[end] == "of" else "extended")
            else:
                break
            end = later.end


def _inner(parse: Parse, phrase: Span) -> Iterator[Span]:
    """The owner in "Peru's capital", the first noun of "gout treatment", and the nouns of "the best board game"."""
    start, end, head, _ = phrase
    tags = parse.tags
    if "POS" in tags[start + 1 : end]:
        mark = tags.index("POS", start + 1)
        yield Span(start, mark, mark - 1, "owner")
        return
    first = start + (tags[start] in DETERMINERS)
    nouns = next((i for i in range(first, head) if tags[i].startswith("NN")), head)
    if nouns < head and tags[head - 1].startswith(("NN", "CD")):
        yield Span(first, head, head - 1, "modifier")
    if nouns > first:
        yield Span(first + 1, end, head, "core")


def _names(sentence: Sentence, vocabulary: Vocabulary) -> Iterator[Span]:
    """Runs of capitalised words, with the small words of a title inside."""
    words = sentence.words
    if sentence.text.isupper():
        return
    at = 0 if sentence.parse.tags[0].startswith("NNP") else 1
    while at < len(words):
        end = at
        if words[at][0].isupper() and words[at] != "I":
            for i in range(at, len(words)):
                if words[i][0].isupper() or (words[i][0].isdigit() and i == end):
                    end = i + 1
                elif words[i] not in vocabulary.name_joiners:
                    break
            yield Span(at - (at > 0 and sentence.parse.words[at - 1] == "the"), end, end - 1, "name")
        at = max(end, at + 1)


def action(parse: Parse) -> Iterator[Span]:
    """What the user wants to do: "how do I RESET MY PASSWORD"."""
    for at in range(1, min(len(parse.words) - 1, 6)):
        if parse.tags[at] == "VB" and parse.words[at - 1] in ("i", "we", "you", "to"):
            yield Span(at, len(parse.words), at, "action")
            return
