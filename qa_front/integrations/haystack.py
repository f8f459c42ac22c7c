"""Haystack: a router by answer type, and a ranker."""

import os
from dataclasses import replace
from datetime import date
from typing import Any

from qa_front.analysis import Analysis, Turn
from qa_front.analyzer import Analyzer
from qa_front.conversation.history import MOST_ENTRIES
from qa_front.errors import InputError, needs_extra
from qa_front.files.days import given_day
from qa_front.hints.rerank import DEFAULT_WEIGHT, rerank

# Haystack reads this as it loads, and by default stores an id in the home folder and reports each pipeline's runs.
os.environ.setdefault("HAYSTACK_TELEMETRY_ENABLED", "False")

with needs_extra("haystack"):
    from haystack import Document, component
    from haystack.dataclasses import ChatMessage

_COARSE_CLASSES = ("ABBR", "DESC", "ENTY", "HUM", "LOC", "NUM")


class AnalyzingComponent:
    """Haystack wants a cheap `__init__`, with the loading in `warm_up`."""

    def __init__(self, rules: list[str] | None, model: str | None, encoder: bool) -> None:
        self.rules = rules
        self.model = model
        self.encoder = encoder
        self._analyzer: Analyzer | None = None

    def warm_up(self) -> None:
        self._loaded()

    def _loaded(self) -> Analyzer:
        self._analyzer = self._analyzer or Analyzer(rules=self.rules or (), model=self.model, encoder=self.encoder)
        return self._analyzer

    def _analyze(self, query: str, history: list[Any] | None, today: date | str | None = None) -> Analysis:
        turns = list(map(_turn, history[-MOST_ENTRIES:])) if isinstance(history, list | tuple) else history or ()
        return self._loaded().analyze(query, history=turns, today=given_day(today))


def _turn(turn: Turn | ChatMessage) -> Turn:
    return {"role": turn.role.value, "content": "\n".join(turn.texts)} if isinstance(turn, ChatMessage) else turn


@component
class AnswerTypeRouter(AnalyzingComponent):
    """Sends the query out of the first of `routes` that names its label, coarse class or strategy, or else `unmatched`.

    With a `history`, what it sends is the standalone question. The output `keyword_query` always gets `hints.query`,
    and `analysis` the analysis, as plain data. `today` is YYYY-MM-DD or "now", for the runs that give none.
    """

    def __init__(
        self,
        routes: list[str] | None = None,
        min_confidence: float = 0.0,
        rules: list[str] | None = None,
        model: str | None = None,
        encoder: bool = True,
        today: str | None = None,
    ) -> None:
        AnalyzingComponent.__init__(self, rules, model, encoder)
        given_day(today)
        self.today = today and str(today)  # text, so that the pipeline can be saved
        self.routes = list(_COARSE_CLASSES) if routes is None else routes
        self.min_confidence = min_confidence
        if isinstance(routes, str) or {"analysis", "keyword_query", "unmatched"} & set(self.routes):
            raise InputError("routes must be a list of labels, coarse classes or strategies")
        texts = dict.fromkeys([*self.routes, "unmatched", "keyword_query"], str)
        component.set_output_types(self, analysis=dict[str, Any], **texts)

    def run(self, query: str, history: list[Any] | None = None, today: date | str | None = None) -> dict[str, Any]:
        analysis = self._analyze(query, history, today or self.today)
        names = (
            (analysis.label, analysis.coarse, analysis.hints.strategy)
            if analysis.confidence >= self.min_confidence
            else ()
        )
        route = next((route for route in self.routes if route in names), "unmatched")
        return {route: analysis.standalone, "analysis": analysis.to_dict(), "keyword_query": analysis.hints.query}


@component
class AnswerTypeRanker(AnalyzingComponent):
    """Moves up the documents that hold the right kind of answer, and notes `answer_fit` in their metadata."""

    def __init__(
        self,
        weight: float = DEFAULT_WEIGHT,
        top_k: int | None = None,
        rules: list[str] | None = None,
        model: str | None = None,
        encoder: bool = True,
    ) -> None:
        AnalyzingComponent.__init__(self, rules, model, encoder)
        self.weight = weight
        self.top_k = top_k

    @component.output_types(documents=list[Document])
    def run(
        self, query: str, documents: list[Document], top_k: int | None = None, history: list[Any] | None = None
    ) -> dict[str, Any]:
        ranked = rerank(
            self._analyze(query, history).hints, [document.content or "" for document in documents], self.weight
        )
        return {
            "documents": [
                replace(documents[position], score=score, meta=documents[position].meta | {"answer_fit": fit})
                for position, fit, score in ranked[: top_k or self.top_k]
            ]
        }
