"""The phrases of a turn that a later one may refer to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qa_front.conversation.edits import text_of
from qa_front.conversation.vocabulary import Vocabulary, clusters, rarity, singular, sort_of
from qa_front.parse import Parse, Sentence

_MODIFIERS = frozenset({"det", "amod", "compound", "nummod", "nmod", "poss", "case", "predet"})
_LONGEST = 9  # words
_MOST = 16  # for a turn
_INSIDE_NAMES = frozenset(
    {"of", "the", "and", "de", "da", "van", "von", "with", "in", "on", "for", "to", "a", "&", "'s"}
)


class Span(NamedTuple):
    start: int
    end: int
    head: int
    shape: str  # the rule that proposed it


class Mention(NamedTuple):
    text: str
    terms: frozenset[str]
    head: str  # in the singular
    shape: str
    number: str  # "one" or "many"
    is_name: bool
    sort: str  # its entity type, or what WordNet makes of its head
    role: str  # in its sentence
    features: tuple[str, ...]

    @property
    def bare(self) -> str:
        """Without its article."""
        first, _, rest = self.text.partition(" ")
        return rest if first in ("a", "an", "the") else self.text


def noun_phrases(parse: Parse) -> list[Span]:
    """Each noun with what stands before it, and with a number after it: "the Apollo 11"."""
    words, tags, heads, deps, _ = parse
    spans: list[Span] = []
    end = len(words)
    while end > 0:
        head = end - 1
        if tags[head] == "CD" and head and tags[head - 1].startswith("NN") and heads[head] <= head:
            head -= 1
        is_gerund = tags[head] in ("VBG", "FW", "XX", "ADD") and deps[head] in ("nsubj", "pobj", "dobj", "attr", "conj")
        if not (tags[head].startswith("NN") or is_gerund):
            end -= 1
            continue
        start = head
        while start and _modifies(parse, start - 1, end) and (tags[start] not in ("DT", "PRP$")):
            start -= 1
        while tags[start] in ("POS", "HYPH", "CC", "RB"):
            start += 1
        spans.append(Span(start, end, head, "phrase"))
        end = start
    return spans[::-1]


def _modifies(parse: Parse, at: int, end: int) -> bool:
    tag, dep = parse.tags[at], parse.deps[at]
    if tag.startswith("W") or parse.words[at] in ("many", "much", "some", "any", "no"):
        return False
    return tag in ("POS", "HYPH") or (dep in _MODIFIERS and (at < parse.heads[at] < end or tag.startswith("NN")))


class MentionFinder:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def find(self, sentences: Sequence[Sentence]) -> list[Mention]:
        found: dict[frozenset[str], Mention] = {}
        for sentence in sentences:
            if self._vocabulary.is_acknowledgement(sentence.parse.words):
                continue
            all_terms = self._vocabulary.terms(sentence.parse.words)
            phrases = noun_phrases(sentence.parse)
            for span in self.spans(sentence, phrases):
                terms = self._vocabulary.terms(sentence.parse.words[span.start : span.end])
                if terms and terms not in found and len(found) < _MOST:
                    found[terms] = self._mention(sentence, span, terms, all_terms - terms, phrases)
        return list(found.values())

    def spans(self, sentence: Sentence, phrases: Sequence[Span]) -> Iterator[Span]:
        words = sentence.parse.words
        proposals = (
            *phrases,
            *_joined(sentence.parse, phrases),
            *_names(sentence),
            *self._subject_matter(sentence.parse),
            *(part for phrase in phrases for part in _inner(sentence.parse, phrase)),
            *_action(sentence.parse),
        )
        pronouns = self._vocabulary.pronouns
        for start, end, head, shape in proposals:
            start += words[start] in pronouns and words[start] != "one"  # "its symptoms"
            if 0 < end - start <= _LONGEST and words[head] not in self._vocabulary.empty_nouns:
                inside = words[start:end]
                is_whole = inside.count("(") == inside.count(")") and inside.count('"') % 2 == 0
                if is_whole and (shape == "name" or pronouns.keys().isdisjoint(inside)):
                    yield Span(start, end, head, shape)

    def _subject_matter(self, parse: Parse) -> Iterator[Span]:
        """All that follows "what is" or "tell me about", which the parser may have taken for a clause."""
        words = parse.words
        is_definition = words[0] in ("what", "who") and words[1:2] in (["is"], ["are"], ["was"], ["were"], ["'s"])
        start = words.index("about") + 1 if "about" in words[:6] else 2 if is_definition else 0
        is_misparsed = any(tag.startswith("VB") for tag in parse.tags[start:]) or not parse.tags[-1].startswith("NN")
        if 0 < start < len(words) <= start + 4 and is_misparsed and words[-1] not in self._vocabulary.function_words:
            yield Span(start, len(words), len(words) - 1, "rest")

    def _mention(
        self, sentence: Sentence, span: Span, terms: frozenset[str], others: frozenset[str], phrases: Sequence[Span]
    ) -> Mention:
        words, tags, heads, deps, entities = sentence.parse
        start, end, head, shape = span
        text = text_of(sentence, start, end)
        capitals = [word[0].isupper() or word[-1].isupper() for word in sentence.words[max(start, 1) : end]]
        case = "lower" if not any(capitals) else "upper" if sentence.words[head][0].isupper() else "mixed"
        is_name = tags[head].startswith("NNP") or (case == "upper" and head > 0)
        if start == 0 and text[1:2].islower() and (words[0] in ("the", "a", "an", "my") or not is_name):
            text = text[0].lower() + text[1:]
        number = "many" if tags[head].endswith("S") or shape == "pair" else "one"
        sort = entities[head][2:] or sort_of(words[head])
        role = f"{deps[head]} {words[heads[head]]}" if deps[head] == "pobj" else deps[head]
        determiner = words[start] if tags[start] in ("DT", "PRP$") else "none"
        following = words[end] if end < len(words) else "end"
        following = following if following in self._vocabulary.function_words or following == "end" else tags[end]
        features = (
            f"shape={shape}",
            f"case={case}",
            f"tag={tags[head]}",
            f"sort={sort}",
            f"noun sort={sort_of(words[head])}",
            f"head={words[head]}",
            f"cluster={clusters(words[head])[0]}",
            f"role={role}",
            f"dep={deps[head]}",
            f"determiner={determiner}",
            f"{shape} before {following}",
            f"after={words[start - 1] if start else 'start'}",
            f"first tag={tags[start + (determiner != 'none' and start + 1 < end)]}",
            f"terms={min(len(terms), 5)}",
            f"rarest={max(map(rarity, terms))}",
            f"commonest={min(map(rarity, terms))}",
            f"other terms={min(len(others), 5)}",
            f"rarer than the others by {max(-2, min(2, max(map(rarity, terms)) - max(map(rarity, others), default=0)))}",
            f"{deps[head]} after {' '.join(word for word in words[:2] if word in self._vocabulary.function_words)}",
            f"phrases before={min(sum(phrase.end <= start for phrase in phrases), 2)}",
            f"phrases after={min(sum(phrase.start >= end for phrase in phrases), 2)}",
            f"asked for={start > 0 and (tags[start - 1].startswith('W') or words[start - 1] in ('many', 'much'))}",
        )
        text = f"to {text}" if shape == "action" else text
        return Mention(text, terms, singular(words[head]), shape, number, is_name, sort, deps[head], features)


def _joined(parse: Parse, phrases: Sequence[Span]) -> Iterator[Span]:
    """ "The history of toilets", and "cats and dogs"."""
    for at, first in enumerate(phrases):
        end = first.end
        for later in phrases[at + 1 : at + 3]:
            if later.start != end + 1:
                break
            if parse.words[end] in ("and", "or", "vs", "vs.", "versus"):
                yield Span(first.start, later.end, later.head, "pair")
            elif parse.tags[end] == "IN" and (parse.words[end] == "of" or first.start <= parse.heads[end] < end):
                yield Span(first.start, later.end, first.head, "of" if parse.words[end] == "of" else "extended")
            else:
                break
            end = later.end


def _inner(parse: Parse, phrase: Span) -> Iterator[Span]:
    """The owner in "Peru's capital", the first noun of "gout treatment", and the nouns of "the best dog breed"."""
    start, end, head, _ = phrase
    tags = parse.tags
    if "POS" in tags[start + 1 : end]:
        mark = tags.index("POS", start + 1)
        yield Span(start, mark, mark - 1, "owner")
        return
    first = start + (tags[start] in ("DT", "PRP$"))
    nouns = next((i for i in range(first, head) if tags[i].startswith("NN")), head)
    if nouns < head and tags[head - 1].startswith(("NN", "CD")):
        yield Span(first, head, head - 1, "modifier")
    if nouns > first:
        yield Span(first + 1, end, head, "core")


def _names(sentence: Sentence) -> Iterator[Span]:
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
                elif words[i] not in _INSIDE_NAMES:
                    break
            yield Span(at - (at > 0 and sentence.parse.words[at - 1] == "the"), end, end - 1, "name")
        at = max(end, at + 1)


def _action(parse: Parse) -> Iterator[Span]:
    """What the user wants to do: "how do I RESET MY PASSWORD"."""
    for at in range(1, min(len(parse.words) - 1, 6)):
        if parse.tags[at] == "VB" and parse.words[at - 1] in ("i", "we", "to", "you"):
            yield Span(at, len(parse.words), at, "action")
            return
