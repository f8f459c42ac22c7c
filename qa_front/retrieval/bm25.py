"""The reference retriever: BM25 finds sentences, and a linear score picks the answer in each."""

from __future__ import annotations

import json
import math
import re
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import bm25s
import numpy as np
import Stemmer
from bm25s.stopwords import STOPWORDS_EN

from qa_front import shipped
from qa_front.analysis import Analysis
from qa_front.errors import InputError
from qa_front.parse.pipeline import Parser
from qa_front.retrieval import Hit
from qa_front.retrieval.documents import read_passages, sentences_of
from qa_front.retrieval.evidence import Evidence, HintEvidence, Sentence, of_place
from qa_front.retrieval.spans import Span, candidates
from qa_front.rules.source import StrPath, built_in_word_lists
from qa_front.text.normalization import normalize

if TYPE_CHECKING:
    from spacy.language import Language

SENTENCES_READ = 6
_STOP_WORDS = frozenset(STOPWORDS_EN) - {"no", "not"} | {"s", "was", "were", "do", "does", "did"}
_WORD = re.compile(r"\w+")
_stemmer, _stemmer_lock = Stemmer.Stemmer("english"), threading.Lock()


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


def terms_of(text: str) -> list[str]:
    return [_stem(word) for word in _WORD.findall(normalize(text).lower()) if word not in _STOP_WORDS]


class BM25Retriever:
    """Searches passages, given as (id, text) pairs or a mapping.

    Args:
        hints: False searches for the question as typed, and ignores the rest of its analysis.
        nlp: A spaCy pipeline whose tags and entities replace ours.
    """

    def __init__(
        self,
        passages: Mapping[str, str] | Iterable[tuple[str | int, str]],
        *,
        hints: bool = True,
        nlp: Language | None = None,
    ) -> None:
        pairs = list(passages.items() if isinstance(passages, Mapping) else passages)
        self._ids = [name for name, _ in pairs]
        split = [(number, sentence) for number, (_, text) in enumerate(pairs) for sentence in sentences_of(text)]
        self._passage_of = np.array([number for number, _ in split])
        self.sentences = [sentence for _, sentence in split]
        self._terms = [terms_of(sentence) for sentence in self.sentences]
        if not any(self._terms):
            raise InputError("the documents hold no words to search")
        passage_terms: list[list[str]] = [[] for _ in pairs]
        for number, terms in zip(self._passage_of, self._terms, strict=True):
            passage_terms[number] += terms
        self._by_sentence, self._by_passage = _index(self._terms), _index(passage_terms)
        self._frequency = Counter(term for terms in self._terms for term in set(terms))
        self._hints = hints
        self._weights = json.loads((shipped.DATA / "answer_weights.json").read_bytes())["hints" if hints else "plain"]
        self._parser = Parser(built_in_word_lists("tokens"), nlp)
        self._sentence = lru_cache(maxsize=5_000)(self._read)

    @classmethod
    def from_path(cls, path: StrPath, *, hints: bool = True, nlp: Language | None = None) -> BM25Retriever:
        """Searches a folder of text and Markdown files, one such file, or JSON Lines with `id` and `text`."""
        return cls(read_passages(Path(path).expanduser()), hints=hints, nlp=nlp)

    def retrieve(self, analysis: Analysis, *, k: int = 5) -> list[Hit]:
        if k < 1:
            raise InputError("k must be at least 1")
        hits = []
        for number, options in self.evidence(analysis, max(k, SENTENCES_READ)):
            scores = [
                sum([self._weights.get(name, 0) * value for name, value in found.items()]) for _, found in options
            ]
            best = max(scores)
            # A yes or no rests on the whole sentence.
            answer = (
                self.sentences[number] if self._hints and analysis.form == "yes_no" else options[scores.index(best)][0]
            )
            score = best + math.log(sum(math.exp(score - best) for score in scores))
            hits.append(Hit(self._ids[self._passage_of[number]], self.sentences[number], answer, round(score, 3)))
        return sorted(hits, key=lambda hit: -hit.score)[:k]

    def bm25(self, terms: Sequence[str]) -> np.ndarray:
        """Each sentence's plain BM25 score."""
        return np.asarray(self._by_sentence.get_scores(list(terms))) if terms else np.zeros(len(self.sentences))

    def evidence(self, analysis: Analysis, count: int) -> Iterator[tuple[int, list[tuple[str, Evidence]]]]:
        """For each of the best sentences, its candidate answers with what speaks for them."""
        typed = terms_of(analysis.question)
        asked = terms_of(" ".join(analysis.hints.keywords)) if self._hints else typed
        terms = [term for term in dict.fromkeys(asked) if term in self._frequency]
        if not terms:
            return
        by_sentence, by_passage = self.bm25(terms), self._by_passage.get_scores(terms)
        by_sentence, by_passage = by_sentence / by_sentence.max(), by_passage[self._passage_of] / by_passage.max()
        combined = np.where(by_sentence > 0, by_sentence + by_passage, 0)
        idf = {term: math.log(1 + len(self.sentences) / self._frequency[term]) for term in terms}
        total = sum(idf.values())
        query = {term: weight / total for term, weight in idf.items()}
        said, pairs = set(typed), set(pairwise(typed))
        offers = analysis.form in ("choice", "yes_no") if self._hints else " or " in analysis.question
        hinted = HintEvidence(analysis, analysis.focus and _stem(analysis.focus.lower())) if self._hints else None
        best = np.argpartition(-combined, min(count, len(combined) - 1))[:count]
        for number in sorted(best[combined[best] > 0].tolist()):
            sentence, own = self._sentence(number), self._terms[number]
            previous = (
                self._terms[number - 1] if number and self._passage_of[number - 1] == self._passage_of[number] else []
            )
            shared = {
                "bm25": 3 * float(by_sentence[number]),
                "passage bm25": 3 * float(by_passage[number]),
                "coverage": 3 * sum(query[term] for term in terms if term in own),
                "previous covers": 3 * sum(query[term] for term in terms if term in previous and term not in own),
                "pairs": min(len(pairs.intersection(pairwise(own))), 4),
                "choices": math.log(len(sentence.spans)),
            }
            # An answer says something new, unless the question offers it.
            spans = [
                span for span in sentence.spans if offers or not said.issuperset(sentence.stems[span.start : span.end])
            ]
            options = []
            for span in spans:
                evidence = shared | of_place(sentence, span, query) | (hinted.of(sentence, span) if hinted else {})
                options.append((sentence.text_of(span), evidence))
            if options:
                yield number, options

    def _read(self, number: int) -> Sentence:
        [sentences] = self._parser.parse([self.sentences[number]])
        text, words, starts, parse, _ = max(sentences, key=lambda sentence: len(sentence.words))
        offsets = [(start, start + len(word)) for start, word in zip(starts, words, strict=True)]
        lower = [normalize(word).lower() for word in words]
        spans = candidates(parse) or [Span(0, len(words), "sentence", 0)]
        return Sentence(text, parse, lower, list(map(_stem, lower)), offsets, spans)


def _index(documents: list[list[str]]) -> bm25s.BM25:
    index = bm25s.BM25()
    index.index(documents, show_progress=False)
    return index
