"""Haystack: a router by answer type, and a ranker."""

import os
from dataclasses import replace
from typing import Any

from qa_front.analyzer import Analyzer
from qa_front.errors import InputError, needs_extra
from qa_front.hints.rerank import DEFAULT_WEIGHT, rerank

# Haystack reads this as it loads, and by default stores an id in the home folder and reports each pipeline's runs.
os.environ.setdefault("HAYSTACK_TELEMETRY_ENABLED", "False")

with needs_extra("haystack"):
    from haystack import Document, component

_COARSE_CLASSES = ("ABBR", "DESC", "ENTY", "HUM", "LOC", "NUM")


class _Analysing:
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


@component
class AnswerTypeRouter(_Analysing):
    """Sends the query out of the first of `routes` that names its label, coarse class or strategy, or else `unmatched`.

    The output `analysis` always gets the analysis, as plain data.
    """

    def __init__(
        self,
        routes: list[str] | None = None,
        min_confidence: float = 0.0,
        rules: list[str] | None = None,
        model: str | None = None,
        encoder: bool = True,
    ) -> None:
        _Analysing.__init__(self, rules, model, encoder)
        self.routes = list(_COARSE_CLASSES) if routes is None else routes
        self.min_confidence = min_confidence
        if isinstance(routes, str) or {"analysis", "unmatched"} & set(self.routes):
            raise InputError("routes must be a list of labels, coarse classes or strategies")
        component.set_output_types(self, analysis=dict[str, Any], unmatched=str, **dict.fromkeys(self.routes, str))

    def run(self, query: str) -> dict[str, Any]:
        analysis = self._loaded().analyze(query)
        names = (
            (analysis.label, analysis.coarse, analysis.hints.strategy)
            if analysis.confidence >= self.min_confidence
            else ()
        )
        route = next((route for route in self.routes if route in names), "unmatched")
        return {route: query, "analysis": analysis.to_dict()}


@component
class AnswerTypeRanker(_Analysing):
    """Moves up the documents that hold the right kind of answer, and notes `answer_fit` in their metadata."""

    def __init__(
        self,
        weight: float = DEFAULT_WEIGHT,
        top_k: int | None = None,
        rules: list[str] | None = None,
        model: str | None = None,
        encoder: bool = True,
    ) -> None:
        _Analysing.__init__(self, rules, model, encoder)
        self.weight = weight
        self.top_k = top_k

    @component.output_types(documents=list[Document])
    def run(self, query: str, documents: list[Document], top_k: int | None = None) -> dict[str, Any]:
        ranked = rerank(
            self._loaded().analyze(query).hints, [document.content or "" for document in documents], self.weight
        )
        return {
            "documents": [
                replace(documents[position], score=score, meta=documents[position].meta | {"answer_fit": fit})
                for position, fit, score in ranked[: top_k or self.top_k]
            ]
        }
