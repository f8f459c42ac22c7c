"""The reference retriever: BM25 finds sentences, and a linear score picks the answer in each."""

from __future__ import annotations

import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import bm25s
import numpy as np
from scipy.special import logsumexp, softmax

from qa_front import shipped
from qa_front.analysis import Analysis
from qa_front.errors import InputError
from qa_front.parse.pipeline import Parser
from qa_front.retrieval import Hit
from qa_front.retrieval.choice import answer_in
from qa_front.retrieval.documents import read_passages, sentences_of
from qa_front.retrieval.evidence import SCALE, Evidence, HintEvidence, ParsedSentence, of_place
from qa_front.retrieval.spans import Span, candidates
from qa_front.retrieval.terms import coverage, stem, terms_of
from qa_front.rules.source import StrPath, built_in_word_lists
from qa_front.text.normalization import normalize

if TYPE_CHECKING:
    from spacy.language import Language

SENTENCES_READ = 6
# A hit must have this share of the keywords within so many sentences of it. On the SQuAD tuning set, that turns away
# about 70% of questions on other topics, for 0.7 of F1.
_LEAST_COVERAGE = 1 / 3
_SENTENCES_BEFORE, _SENTENCES_AFTER = 3, 2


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
        self.sentence = lru_cache(maxsize=5_000)(self._read)

    @classmethod
    def from_path(cls, path: StrPath, *, hints: bool = True, nlp: Language | None = None) -> BM25Retriever:
        """Searches a file of text, Markdown, HTML or reST, a folder of them, or JSON Lines with `id` and `text`."""
        return cls(read_passages(Path(path).expanduser()), hints=hints, nlp=nlp)

    def retrieve(self, analysis: Analysis, *, k: int = 5) -> list[Hit]:
        if k < 1:
            raise InputError("k must be at least 1")
        read = list(self.evidence(analysis, max(k, SENTENCES_READ)))
        if not read:
            return []
        scores = [np.array([self._score(evidence) for evidence in spans.values()]) for _, spans in read]
        shares = softmax([logsumexp(of_spans) for of_spans in scores])
        ranked = np.argsort(-shares, kind="stable")[:k].tolist()
        keywords = analysis.hints.keywords if self._hints else [analysis.question]
        covered = coverage(keywords, self._terms_around(read[ranked[0]][0]))
        if covered < _LEAST_COVERAGE:
            return []
        hits = []
        for place in ranked:
            (number, spans), score = read[place], round(covered * float(shares[place]), 3)
            span = answer_in(
                self.sentence(number), list(spans), softmax(scores[place]), analysis if self._hints else None
            )
            text = self.sentences[number]
            hits.append(Hit(self._ids[self._passage_of[number]], text, span or text, score))
        return hits

    def _score(self, evidence: Evidence) -> float:
        return float(sum([self._weights.get(name, 0) * value for name, value in evidence.items()]))

    def _terms_around(self, number: int) -> set[str]:
        """Of the sentences near this one in its passage, and of the first, which is often a title."""
        passage = self._passage_of[number]
        first, end = np.searchsorted(self._passage_of, [passage, passage + 1]).tolist()
        near = self._terms[max(first, number - _SENTENCES_BEFORE) : min(end, number + _SENTENCES_AFTER + 1)]
        return set(self._terms[first]).union(*near)

    def bm25(self, terms: Sequence[str]) -> np.ndarray:
        """Each sentence's plain BM25 score."""
        return np.asarray(self._by_sentence.get_scores(list(terms))) if terms else np.zeros(len(self.sentences))

    def evidence(self, analysis: Analysis, count: int) -> Iterator[tuple[int, dict[Span, Evidence]]]:
        """For each of the best sentences, its candidate answers with what speaks for them."""
        typed = terms_of(analysis.standalone or analysis.question)
        asked = terms_of(analysis.hints.query) if self._hints else dict.fromkeys(typed)
        repeated = [term for term in asked if term in self._frequency]
        if not (terms := Counter(repeated)):
            return
        by_sentence, by_passage = self.bm25(repeated), self._by_passage.get_scores(repeated)
        by_sentence, by_passage = by_sentence / by_sentence.max(), by_passage[self._passage_of] / by_passage.max()
        combined = np.where(by_sentence > 0, by_sentence + by_passage, 0)
        idf = {term: n * math.log(1 + len(self.sentences) / self._frequency[term]) for term, n in terms.items()}
        total = sum(idf.values())
        query = {term: weight / total for term, weight in idf.items()}
        said, pairs = set(typed), set(pairwise(typed))
        offers = analysis.form in ("choice", "yes_no") if self._hints else " or " in analysis.question
        hinted = HintEvidence(analysis, analysis.focus and stem(analysis.focus.lower())) if self._hints else None
        best = np.argpartition(-combined, min(count, len(combined) - 1))[:count]
        for number in sorted(best[combined[best] > 0].tolist()):
            sentence, own = self.sentence(number), self._terms[number]
            previous = (
                self._terms[number - 1] if number and self._passage_of[number - 1] == self._passage_of[number] else []
            )
            shared = {
                "bm25": SCALE * float(by_sentence[number]),
                "passage bm25": SCALE * float(by_passage[number]),
                "coverage": SCALE * sum(query[term] for term in terms if term in own),
                "previous covers": SCALE * sum(query[term] for term in terms if term in previous and term not in own),
                "pairs": min(len(pairs.intersection(pairwise(own))), 4),
                "choices": math.log(len(sentence.spans)),
            }
            # An answer says something new, unless the question offers it.
            spans = [
                span for span in sentence.spans if offers or not said.issuperset(sentence.stems[span.start : span.end])
            ]
            if spans:
                yield (
                    number,
                    {
                        span: shared | of_place(sentence, span, query) | (hinted.of(sentence, span) if hinted else {})
                        for span in spans
                    },
                )

    def _read(self, number: int) -> ParsedSentence:
        [sentences] = self._parser.parse([self.sentences[number]])
        longest = max(sentences, key=lambda sentence: len(sentence.words))
        text, words, starts, parse = longest.text, longest.words, longest.offsets, longest.parse
        offsets = [(start, start + len(word)) for start, word in zip(starts, words, strict=True)]
        lower = [normalize(word).lower() for word in words]
        spans = candidates(parse) or [Span(0, len(words), "sentence", 0)]
        return ParsedSentence(text, parse, lower, list(map(stem, lower)), offsets, spans)


def _index(documents: list[list[str]]) -> bm25s.BM25:
    index = bm25s.BM25()
    index.index(documents, show_progress=False)
    return index
