"""The phrases of a turn that a later one may refer to, each with the features that do not change with time."""

from collections.abc import Sequence
from typing import NamedTuple

from qa_front.conversation.edits import text_of
from qa_front.conversation.spans import DETERMINERS, Span, noun_phrases, proposals
from qa_front.conversation.vocabulary import Vocabulary, clusters, rarity, singular, sort_of
from qa_front.parse import Parse, Sentence

_MOST = 16  # for a turn


class Mention(NamedTuple):
    text: str
    terms: frozenset[str]
    head: str  # in the singular
    shape: str  # the rule that proposed it
    determiner: str
    preposition: str  # that stood before it
    number: str  # "one" or "many"
    is_name: bool
    sort: str  # its entity type, or what WordNet makes of its head
    role: str  # in its sentence
    features: tuple[str, ...]

    @property
    def bare(self) -> str:
        """Without its determiner."""
        return self.text.partition(" ")[2] or self.text if self.determiner else self.text


def mentions_in(sentences: Sequence[Sentence], vocabulary: Vocabulary) -> list[Mention]:
    found: dict[frozenset[str], Mention] = {}
    for sentence in sentences:
        words = sentence.parse.words
        if len(found) == _MOST or vocabulary.is_acknowledgement(words):
            continue
        all_terms, phrases = vocabulary.terms(words), noun_phrases(sentence.parse)
        for span in proposals(sentence, phrases, vocabulary):
            terms = vocabulary.terms(words[span.start : span.end])
            if terms and terms not in found and len(found) < _MOST:
                setting = _setting(sentence.parse, span, phrases, vocabulary)
                found[terms] = _mention(sentence, span, terms, setting + _substance(terms, all_terms, vocabulary))
    return list(found.values())


def _mention(sentence: Sentence, span: Span, terms: frozenset[str], features: tuple[str, ...]) -> Mention:
    words, tags, heads, deps, entities = sentence.parse
    start, end, head, shape = span
    has_capital = any(word[0].isupper() or word[-1].isupper() for word in sentence.words[max(start, 1) : end])
    case = "lower" if not has_capital else "upper" if sentence.words[head][0].isupper() else "mixed"
    is_name = tags[head].startswith("NNP") or (case == "upper" and head > 0)
    determiner = words[start] if tags[start] in DETERMINERS else ""
    text = text_of(sentence, start, end)
    if start == 0 and not text[1:2].isupper() and (determiner or not is_name):
        text = text[0].lower() + text[1:]
    sort = entities[head][2:] or sort_of(words[head])
    takes_is = deps[head] in ("nsubj", "attr") and words[heads[head]] in ("is", "was")  # "What is measles?"
    features += (
        f"shape={shape}",
        f"case={case}",
        f"tag={tags[head]}",
        f"first tag={tags[start + (bool(determiner) and start + 1 < end)]}",
        f"determiner={determiner}",
        f"sort={sort}",
        f"noun sort={sort_of(words[head])}",
        f"head={words[head]}",
        f"cluster={clusters(words[head])[0]}",
    )
    return Mention(
        text=f"to {text}" if shape == "action" else text,
        terms=terms,
        head=singular(words[head]),
        shape=shape,
        determiner=determiner,
        preposition=words[start - 1] if start and tags[start - 1] == "IN" else "",
        number="many" if (tags[head].endswith("S") and not takes_is) or shape == "pair" else "one",
        is_name=is_name,
        sort=sort,
        role=deps[head],
        features=features,
    )


def _setting(parse: Parse, span: Span, phrases: Sequence[Span], vocabulary: Vocabulary) -> tuple[str, ...]:
    """Where it stands in its sentence."""
    words, tags, heads, deps, _ = parse
    start, end, head, shape = span
    generic, function_words = vocabulary.generic, vocabulary.function_words
    following = "$" if end == len(words) else words[end] if words[end] in function_words else tags[end]
    return (
        f"role={deps[head]} {words[heads[head]] if deps[head] == 'pobj' else ''}",
        f"dep={deps[head]}",
        f"{deps[head]} after {' '.join(word for word in words[:2] if word in function_words)}",
        f"{shape} before {following}",
        f"after={words[start - 1] if start else '^'}",
        f"aspect={singular(words[head]) in generic} {shape}",
        f"idle adjective={words[start] in vocabulary.idle_adjectives}",
        f"belongs to aspect={start > 1 and singular(words[start - 2]) in generic and words[start - 1]}",
        f"asked for={start > 0 and (tags[start - 1].startswith('W') or words[start - 1] in vocabulary.quantifiers)}",
        f"phrases before={min(sum(phrase.end <= start for phrase in phrases), 2)}",
        f"phrases after={min(sum(phrase.start >= end for phrase in phrases), 2)}",
    )


def _substance(terms: frozenset[str], all_terms: frozenset[str], vocabulary: Vocabulary) -> tuple[str, ...]:
    """How much it says, beside the rest of its sentence."""
    others, rarest = all_terms - terms, max(map(rarity, terms))
    return (
        f"terms={min(len(terms), 5)}",
        f"only aspects={terms <= vocabulary.generic}",
        f"rarest={rarest}",
        f"commonest={min(map(rarity, terms))}",
        f"other terms={min(len(others), 5)}",
        f"other topics={min(len(others - vocabulary.generic), 3)}",
        f"rarer than the others by {max(-2, min(2, rarest - max(map(rarity, others), default=0)))}",
    )
