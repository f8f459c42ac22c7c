"""The terms by which a linear model sees a question."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, islice, pairwise
from typing import Literal, get_args

from tokenizers import Tokenizer

from qa_front.classification.message_features import clauses, context, mark, parts
from qa_front.lexicon import wordnet
from qa_front.lexicon import words as lexicon
from qa_front.lexicon.memo import memoized
from qa_front.reading import Reading
from qa_front.rules.matching import CompiledPattern
from qa_front.text.tokenizer import vietnamese_words

LexicalGroup = Literal[
    "unigrams", "bigrams", "trigrams", "edges", "positions", "subwords", "patterns", "context", "message", "characters"
]
Group = Literal[
    LexicalGroup, "tags", "tagged", "shapes", "head", "hypernyms", "clusters", "syntax", "clauses", "parts", "mark"
]
Tokens = Literal["word", "space", "character", "bpe", "byte-bpe", "wordpiece", "segmented"]
LEXICAL_GROUPS: tuple[Group, ...] = get_args(LexicalGroup)  # these need no parse, so they work in any language
GROUPS: tuple[Group, ...] = get_args(Group)

_READINGS_A_RUN = 64  # the terms of more would outgrow the processor's cache
_FUNCTION_WORDS = 40  # the commonest words, which need no cluster
_ORDINARY = 4_000
_FREQUENCY_BANDS = ((300, "common"), (_ORDINARY, "usual"), (25_000, "rare"))
_SUBJECTS_AND_OBJECTS = frozenset({"nsubj", "nsubjpass", "dobj", "attr"})


def vote_term(pattern: CompiledPattern) -> str:
    """Names the label too, so that a rule edited to vote otherwise is a new rule to the model."""
    return f"pattern={pattern.rule.id}>{pattern.rule.label or pattern.rule.form}"


def unigrams(reading: Reading, tokens: Sequence[str]) -> Sequence[str]:
    return tokens


def bigrams(reading: Reading, tokens: Sequence[str]) -> list[str]:
    return list(map(" ".join, pairwise(tokens)))


def trigrams(reading: Reading, tokens: Sequence[str]) -> list[str]:
    return list(map(" ".join, zip(tokens, tokens[1:], tokens[2:], strict=False)))


def edges(reading: Reading, tokens: Sequence[str]) -> list[str]:
    """How the question opens and closes."""
    if not tokens:
        return ["length=0"]
    first, last, length = tokens[0], tokens[-1], min(len(tokens), 9)
    return [
        f"first={first}",
        f"first={' '.join(tokens[:2])}|2",
        f"first={' '.join(tokens[:3])}|3",
        f"last={last}",
        f"last={' '.join(tokens[-2:])}|2",
        f"first…last={first}…{last}",
        f"length={length}",
        f"opening+length={' '.join(tokens[:2])}|{length}",
    ]


def positions(reading: Reading, tokens: Sequence[str]) -> list[str]:
    """Without a parse, the words near either end stand in for the question word and the head word."""
    opening, closing = tokens[:4], tokens[-3:]
    terms = [f"opening={term}" for term in (*opening, *bigrams(reading, opening))]
    terms += [f"closing={term}" for term in (*closing, *bigrams(reading, closing))]
    return terms + [f"gapped={first} _ {third}" for first, third in zip(tokens, tokens[2:], strict=False)]


def subwords(reading: Reading, tokens: Sequence[str]) -> list[str]:
    """The stem and the ending of each longer word. Every piece of every word would drown the words themselves."""
    return [
        part for word in reading.question.lower if len(word) > 5 for part in (f"stem={word[:5]}", f"ending={word[-3:]}")
    ]


def message(reading: Reading, tokens: Sequence[str]) -> list[str]:
    """The words and pairs of words of every sentence, whether or not it asks."""
    sentences = (sentence.parse.words for sentence in reading.question.sentences)
    return [f"message={term}" for words in sentences for term in (*words, *bigrams(reading, words))]


@memoized
def _runs_of_letters(word: str) -> list[str]:
    marked = f"<{word}>"
    return [f"letters={marked[i : i + length]}" for length in (3, 4) for i in range(len(marked) - length + 1)]


def characters(reading: Reading, tokens: Sequence[str]) -> list[str]:
    """Runs of letters in every sentence, which outlast endings and typos."""
    words = chain.from_iterable(sentence.parse.words for sentence in reading.question.sentences)
    return list(chain.from_iterable(map(_runs_of_letters, words)))


def patterns(reading: Reading, tokens: Sequence[str]) -> list[str]:
    terms: list[str] = []
    for pattern in reading.fired:
        # A user's vote is added to the probabilities, and must not count here as well.
        if pattern.built_in and pattern.rule.effect == "vote" and not (pattern.rule.if_label or pattern.rule.if_form):
            terms += vote_term(pattern), f"vote={pattern.rule.label or pattern.rule.form}"
    return terms


def tags(reading: Reading, tokens: Sequence[str]) -> list[str]:
    tags, start = reading.parse.tags, reading.wh or 0
    return [
        f"tags={' '.join(tags[start : start + 3])}",
        f"tags={' '.join(tags[start : start + 6])}|6",
        f"last tag={''.join(tags[-1:])}",
    ]


def tagged(reading: Reading, tokens: Sequence[str]) -> list[str]:
    return list(map("/".join, zip(reading.parse.words, reading.parse.tags, strict=True)))


@memoized
def _shape_and_band(word: str) -> tuple[str, str]:
    """The shape comes from the word's usual case, so that "nasa" looks as "NASA" does."""
    english = lexicon.english()
    rank = english.rank(word)
    shape = lexicon.shape(english.usual_case(word))
    if rank:
        return shape, next((band for limit, band in _FREQUENCY_BANDS if rank <= limit), "very rare")
    if wordnet.english().lemma(word):
        return shape, "very rare"
    if not word.isalpha():
        return shape, "code"
    return shape, "not ascii" if not word.isascii() else "short unknown" if len(word) < 5 else "unknown"


@cache
def _ordinary_words() -> frozenset[str]:
    return frozenset(islice(lexicon.english().ranks, _ORDINARY))


def shapes(reading: Reading, tokens: Sequence[str]) -> list[str]:
    """Word shapes, and how ordinary the words are, which tells English from other text."""
    words = reading.question.lower
    if not words:
        return []
    ordinary = sum(map(_ordinary_words().__contains__, words))
    foreign = (
        0 if reading.question.sentence.isascii() else sum(_shape_and_band(word)[1] == "not ascii" for word in words)
    )
    last_shape, last_band = _shape_and_band(words[-1])
    terms = [
        f"last shape={last_shape}|{last_band}",
        f"first word={_shape_and_band(words[0])[1]}",
        f"ordinary words={5 * ordinary // len(words)}/5 of {min(len(words), 4)}",
        f"not ascii={min(foreign, 2)}",
    ]
    if len(words) <= 5:
        opening, *rest = [_shape_and_band(word)[0] for word in words]
        opening = words[0] if reading.wh == 0 else opening
        terms.append(f"short, ends with={last_shape}|{opening}|{len(words) - words.count('the')}")
        terms.append(f"shapes={opening} {' '.join(rest)}")
    return terms


def head(reading: Reading, tokens: Sequence[str]) -> list[str]:
    words, wh = reading.question.lower, reading.wh
    asks = "-" if wh is None else words[wh]
    terms = [f"wh={asks}"]
    if wh is not None:
        terms += f"wh={' '.join(words[wh : wh + 2])}|2", f"wh={' '.join(words[wh : wh + 3])}|3"
        terms.append(f"before wh={words[wh - 1] if wh else '^'} {asks}")
    if not reading.head:
        return [*terms, f"no head={asks}"]
    at, role, _ = reading.head
    noun = reading.lemma or words[at]
    last = noun.rpartition("_")[2]
    place = ("no focus" if reading.focus is None else "focus") + (", at the end" if at + 1 == len(words) else "")
    terms += f"{role}={last}", f"{role}={asks}|{reading.parse.tags[at]}|{place}"
    terms.append(f"{role} shape={asks}|{_shape_and_band(words[at])[0]}|{reading.parse.entities[at][2:]}")
    if reading.names_kind:
        terms += (
            f"head={last}",
            f"head={words[at - 1] if at else '^'} {last}",
            f"head ending={last[-3:]}",
            f"head start={last[:4]}",
        )
        terms.append(f"after head={last} {''.join(words[at + 1 : at + 2])}")
    return terms


@lru_cache(maxsize=10_000)
def _hypernym_terms(kind: str, lemma: str) -> list[str]:
    nouns = wordnet.english()
    commonest = nouns.hypernyms(lemma)
    terms = [f"{kind}={synset}" for synset in commonest[:-2]]  # the topmost say nothing
    if kind == "hypernym":
        terms += [f"second sense={synset}" for synset in nouns.hypernyms(lemma, 1)[-7:-3]]
    return terms


def hypernyms(reading: Reading, tokens: Sequence[str]) -> list[str]:
    if not reading.head:
        return []
    role = reading.head.role
    names_kind = reading.names_kind
    terms = _hypernym_terms("hypernym" if names_kind else "topic hypernym", reading.lemma) if reading.lemma else []
    if reading.focus_label:
        terms = [*terms, f"{role} points to={reading.focus_label.label}{'' if names_kind else '|no focus'}"]
    return terms


@memoized
def _clusters_of(word: str) -> tuple[str, ...]:
    english = lexicon.english()
    similar = english.exemplars(word) if english.rank(word) > _FUNCTION_WORDS else ()
    return (f"a word like={similar[0]}", f"a word very like={similar[1]}") if similar else ()


def clusters(reading: Reading, tokens: Sequence[str]) -> list[str]:
    words = reading.question.lower
    if reading.head and reading.head.role == "kind":
        return [f"head is {term}" for term in _clusters_of(words[reading.head.word])]
    terms = list(chain.from_iterable(map(_clusters_of, words[-12:])))
    if reading.focus is not None and reading.names_kind:
        terms += [f"head is {term}" for term in _clusters_of(words[reading.focus])]
    if "or" in words[:-1]:
        at = words.index("or")
        terms += [
            f"an option is {term}" for word in (words[at - 1], words[at + 1], words[-1]) for term in _clusters_of(word)
        ]
    return terms


def syntax(reading: Reading, tokens: Sequence[str]) -> list[str]:
    """The verb that is asked about: "what … eat", "who … won … cup"."""
    words, tags, heads, deps, _ = reading.parse
    if not words:
        return []
    wh = reading.wh
    asks = "-" if wh is None else words[wh] + (f" {words[wh + 1]}" if words[wh] == "how" and words[wh + 1 :] else "")
    verb = wh or 0
    while heads[verb] != verb and not (tags[verb].startswith("VB") and not deps[verb].startswith(("aux", "amod"))):
        verb = heads[verb]
    about = f"{asks}…{words[verb]}"
    terms = [f"verb={about}", f"verb tag={asks}|{tags[verb]}|{deps[wh or 0]}|{min(verb, 3)}"]
    if reading.focus is None:
        terms += f"bare verb={about}", f"bare verb={about} {''.join(words[verb + 1 : verb + 2])}|2"
        terms += [
            f"{deps[i]}={asks}…{words[i]}"
            for i, above in enumerate(heads)
            if above == verb and deps[i] in _SUBJECTS_AND_OBJECTS
        ]
    return terms


_EXTRACTORS: dict[str, Callable[[Reading, Sequence[str]], Sequence[str]]] = {
    extract.__name__: extract
    for extract in (
        unigrams,
        bigrams,
        trigrams,
        edges,
        positions,
        subwords,
        message,
        characters,
        patterns,
        tags,
        tagged,
        shapes,
        head,
        hypernyms,
        clusters,
        syntax,
        context,
        clauses,
        parts,
        mark,
    )
}


class Featurizer:
    def __init__(
        self,
        groups: Sequence[Group],
        tokens: Tokens = "word",
        subword_tokenizer: str | None = None,
        stop_words: Sequence[str] = (),
    ) -> None:
        self._stop_words = frozenset(stop_words)
        self._extractors = [_EXTRACTORS[group] for group in groups]
        self._tokens = tokens
        self._subwords = Tokenizer.from_str(subword_tokenizer) if subword_tokenizer else None

    def tokens(self, reading: Reading) -> Sequence[str]:
        # "space" is as in the thesis: case kept, split at spaces.
        words = reading.raw.split() if self._tokens == "space" else reading.question.lower
        if self._tokens == "segmented":
            words = vietnamese_words(words)
        if self._stop_words:
            words = [word for word in words if word.lower() not in self._stop_words]
        if self._tokens in ("word", "space", "segmented"):
            return words
        text = " ".join(words)
        pieces: list[str] = self._subwords.encode(text).tokens if self._subwords else list(text.replace(" ", "▁"))
        return pieces

    def word_terms(self, reading: Reading) -> dict[str, str]:
        """Each word that is a term by itself, and that term."""
        if message in self._extractors:
            return {term.partition("=")[2]: term for term in message(reading, ()) if " " not in term}
        return {token: token for token in self.tokens(reading)} if unigrams in self._extractors else {}

    def terms(self, reading: Reading) -> list[str]:
        return list(*self.terms_of_each([reading]))

    def terms_of_each(self, readings: Sequence[Reading]) -> Iterator[Iterable[str]]:
        for start in range(0, len(readings), _READINGS_A_RUN):
            run = readings[start : start + _READINGS_A_RUN]
            tokens = list(map(self.tokens, run))
            groups = [list(map(extract, run, tokens)) for extract in self._extractors]
            yield from map(chain.from_iterable, zip(*groups, strict=True))
