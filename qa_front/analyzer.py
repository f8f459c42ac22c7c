"""The way of a question: text, parse, rules and features, SVM and encoder, hints."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.metadata import version
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, overload

from qa_front.analysis import NO_LABEL, Alternative, Analysis, Form, error_row
from qa_front.classification import model as models
from qa_front.classification.classifier import Classifier, Decision
from qa_front.errors import InputError, QAFrontError, RuleError
from qa_front.explanation import Explanation, explain
from qa_front.hints.maker import HintMaker
from qa_front.parse.head import HeadFinder
from qa_front.reading import Reading, make_reader
from qa_front.rules.layers import Rules, layered
from qa_front.rules.source import Source, StrPath, user_sources
from qa_front.text import question as questions

if TYPE_CHECKING:
    from nltk import Tree
    from spacy.language import Language

BATCH_SIZE = 1024  # the parser gains from large batches
_GROUP_SIZE = 64  # the later stages lose: their objects would outlive the garbage collector's young generation
_REMEMBERED = 10_000  # analyses, as real query logs are full of repeats
_LONGEST_REMEMBERED = 300


class Analyzer:
    """Analyses questions. It loads everything at once, and is safe to share between threads.

    Args:
        rules: Rule files or folders, layered in order over the built-in rules and those named in QA_FRONT_RULES.
        model: The folder of a model from `qa-front train`.
        nlp: A spaCy pipeline with a tagger and a parser, to use in place of ours.
        encoder: Whether close calls get a second opinion.
    """

    def __init__(
        self,
        *,
        rules: StrPath | Iterable[StrPath] = (),
        model: StrPath | None = None,
        nlp: Language | None = None,
        encoder: bool = True,
    ) -> None:
        self._load(user_sources(rules), None if model is None else models.load(model), nlp, encoder)

    @classmethod
    def from_parts(cls, sources: Sequence[Source], model: models.Model | None, *, encoder: bool = True) -> Analyzer:
        """An analyzer of rule texts and a model that are already in memory."""
        analyzer = cls.__new__(cls)
        analyzer._load(sources, model, None, encoder)
        return analyzer

    def _load(self, sources: Sequence[Source], own: models.Model | None, nlp: Language | None, encoder: bool) -> None:
        self._parts = (sources, own, nlp, encoder)
        self.model = own or models.shipped_model()
        self.rules = rules_for(self.model.card, sources).checked()
        self.reader = make_reader(self.rules, self.model.card.lang, nlp)
        self.classifier = Classifier(self.model, self.rules, self.reader, encoder=encoder)
        self._hints = HintMaker(self.rules)
        self._no_focus = frozenset(self.rules.word_lists.get("labels_without_focus", ()))
        self._remembered: dict[str, Analysis] = {}

    # Pickled as its settings, with the user's rules and model inside, so that it can go to another machine.
    def __getstate__(self) -> tuple[Any, ...]:
        return self._parts

    def __setstate__(self, parts: tuple[Any, ...]) -> None:
        self._load(*parts)

    @property
    def fingerprint(self) -> str:
        """Changes with the release, the model, the rules, the pipeline and the use of the encoder."""
        *_, nlp, encoder = self._parts
        pipeline = nlp and [nlp.meta[key] for key in ("lang", "name", "version", "pipeline")]
        parts = (
            version("qa-front"),
            models.shipped_model().card,
            self.model.card,
            self.rules.fingerprint,
            pipeline,
            encoder,
        )
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]

    def analyze(self, question: str) -> Analysis:
        [result] = self.analyze_batch([question])
        if isinstance(result, QAFrontError):
            raise result
        return result

    @overload
    def analyze_many(self, questions: Iterable[str], *, on_error: Literal["raise"] = ...) -> Iterator[Analysis]: ...
    @overload
    def analyze_many(
        self, questions: Iterable[str], *, on_error: Literal["yield"]
    ) -> Iterator[Analysis | QAFrontError]: ...
    def analyze_many(self, questions: Iterable[str], *, on_error: str = "raise") -> Iterator[Analysis | QAFrontError]:
        """Analyses lazily and in order. With `on_error="yield"`, a bad row's error takes its place."""
        if isinstance(questions, str | bytes):
            raise InputError("analyze_many takes an iterable of questions; for one question, call analyze")
        if on_error not in ("raise", "yield"):
            raise InputError(f"on_error must be 'raise' or 'yield', not {on_error!r}")
        return self._stream(iter(questions), on_error == "raise")

    def _stream(self, rows: Iterator[str], raises: bool) -> Iterator[Analysis | QAFrontError]:
        done = 0
        while batch := list(islice(rows, BATCH_SIZE)):
            for row, result in enumerate(self.analyze_batch(batch), start=done + 1):
                if raises and isinstance(result, QAFrontError):
                    raise type(result)(f"row {row}: {result}") from result
                yield result
            done += len(batch)

    def analyze_batch(self, batch: Sequence[Any]) -> list[Analysis | QAFrontError]:
        """An analysis or an error for each item."""
        checked = list(map(questions.checked, batch))
        known: dict[str, Any] = {text: self._remembered.get(text) for text in checked if isinstance(text, str)}
        new = [text for text, analysis in known.items() if analysis is None]
        known.update(self._analyze_new(new))
        return [known[text] if isinstance(text, str) else text for text in checked]

    def _analyze_new(self, texts: Sequence[str]) -> Iterator[tuple[str, Analysis | QAFrontError]]:
        if len(self._remembered) > _REMEMBERED:
            self._remembered = {}  # needs no lock, unlike dropping only the oldest
        results = zip(texts, self.reader.read(texts), strict=True)
        while group := list(islice(results, _GROUP_SIZE)):
            yield from ((text, error) for text, error in group if isinstance(error, QAFrontError))
            readings = [reading for _, reading in group if isinstance(reading, Reading)]
            for reading, decision in zip(readings, self.classifier.decide(readings), strict=True):
                try:
                    analysis = self._analysis(reading, decision)
                except RuleError as error:
                    yield reading.raw, error
                    continue
                if len(reading.raw) <= _LONGEST_REMEMBERED:
                    self._remembered[reading.raw] = analysis
                yield reading.raw, analysis

    def to_dicts(self, questions: Sequence[Any]) -> list[dict[str, Any]]:
        """Plain data for each question; for a bad one, its `error`."""
        results = zip(questions, self.analyze_many(questions, on_error="yield"), strict=True)
        return [r.to_dict() if isinstance(r, Analysis) else error_row(question, r) for question, r in results]

    def explain(self, question: str) -> Explanation:
        """The analysis, with the tree, rules, hypernyms and features behind it."""
        analysis = self.analyze(question)
        return explain(analysis, self.reader.read_all([question])[0], self.rules, self.classifier, self.model.card)

    def head_word(self, tree: Tree) -> str | None:
        """The head word of a Penn Treebank tree, by the same table and exceptions."""
        return HeadFinder(self.rules.head_table, self.rules.word_lists).in_tree(tree)

    def _analysis(self, reading: Reading, decision: Decision) -> Analysis:
        (label, *others), (confidence, *shares), form, decided_by, _ = decision
        alternatives = [
            Alternative(None if other == NO_LABEL else other, share)
            for other, share in zip(others, shares, strict=True)
            if share
        ]
        focus = None if label == NO_LABEL else self._focus(reading, label, form)
        hints = self._hints.make(reading, label, form, confidence)
        return Analysis(
            reading.raw,
            None if label == NO_LABEL else label,
            confidence,
            tuple(alternatives),
            form,
            focus,
            decided_by,
            hints,
        )

    def _focus(self, reading: Reading, label: str, form: Form) -> str | None:
        if reading.head is None or reading.focus is None:
            return None
        # Outside a wh-phrase, the noun may be the thing to define, or one of the options.
        if reading.head.role not in ("kind", "counted") and (label in self._no_focus or form == "choice"):
            return None
        word = reading.question.words[reading.focus]
        return reading.question.typed.get(word, word)


def rules_for(card: models.Card, sources: Sequence[Source]) -> Rules:
    """The built-in rules, then those that the model was trained with, then the user's."""
    return layered([*(Source(name, text) for name, text in card.rule_files), *sources], card.labels, card.lang)


@cache
def default_analyzer() -> Analyzer:
    return Analyzer()


def analyze(question: str) -> Analysis:
    """Analyses one question with the default analyzer, which is loaded on the first call."""
    return default_analyzer().analyze(question)
