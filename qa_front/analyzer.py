"""The way of a question: text, parse, rules and features, SVM and encoder, hints."""

from __future__ import annotations

import gc
import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime
from functools import cache
from importlib.metadata import version
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, overload

from qa_front.analysis import NO_LABEL, Alternative, Analysis, Form, Hints, Message, Turn, error_row
from qa_front.batching import BATCH_SIZE, in_portions
from qa_front.classification import model as models
from qa_front.classification.classifier import Classifier, Decision
from qa_front.classification.shipped_model import shipped_model
from qa_front.classification.trained_model import TrainedModel
from qa_front.conversation.history import History, read_history
from qa_front.conversation.resolver import Resolution, Resolver
from qa_front.errors import InputError, QAFrontError, QuestionError
from qa_front.explanation import Explanation, explain
from qa_front.hints.maker import HintMaker, Wanted
from qa_front.parse.head import HeadFinder
from qa_front.reading import Reader, Reading, make_reader
from qa_front.rules.layers import Rules, layered
from qa_front.rules.source import Source, StrPath, user_sources
from qa_front.text.question import checked

if TYPE_CHECKING:
    from nltk import Tree
    from spacy.language import Language

_LARGE_BATCH = 32
_REMEMBERED = 5_000  # analyses, as real query logs are full of repeats
_LONGEST_REMEMBERED = 300


@contextmanager
def _collector_paused(wanted: bool = True) -> Iterator[None]:
    """Loading and large batches make no garbage with cycles, but enough objects to set off slow, full collections."""
    pauses = wanted and gc.isenabled()
    if pauses:
        gc.disable()
    try:
        yield
    finally:
        if pauses:
            gc.enable()


class _Request(NamedTuple):
    """A message that has been checked, in the form in which it is remembered."""

    text: str
    history: History
    today: date | None

    def in_parts(self, texts: Sequence[str]) -> list[_Request]:
        """Each is a follow-up to those before it."""
        return [_Request(text, self.history.then(texts[:at]), self.today) for at, text in enumerate(texts)]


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

    @_collector_paused()
    def _load(self, sources: Sequence[Source], own: models.Model | None, nlp: Language | None, encoder: bool) -> None:
        self._settings = (sources, own, nlp, encoder)
        self.model = own
        self.rules = rules_for(own, sources).checked()
        self.reader = reader_for(own, self.rules, nlp)
        self.classifier = Classifier(self.model, self.rules, self.reader, encoder=encoder)
        self._hints = HintMaker(self.rules)
        self._no_focus = frozenset(self.rules.word_lists.get("labels_without_focus", ()))
        self._resolver = Resolver(self.rules, self.reader)
        self._remembered: dict[_Request, Analysis] = {}

    # Pickled as its settings, with the user's rules and model inside, so that it can go to another machine.
    def __getstate__(self) -> tuple[Any, ...]:
        return self._settings

    def __setstate__(self, parts: tuple[Any, ...]) -> None:
        self._load(*parts)

    @property
    def fingerprint(self) -> str:
        """Changes with the release, the model, the rules, the pipeline and the use of the encoder."""
        *_, nlp, encoder = self._settings
        pipeline = nlp and [nlp.meta[key] for key in ("lang", "name", "version", "pipeline")]
        parts = (
            version("qa-front"),
            shipped_model().card,
            self.model and self.model.card,
            self.rules.fingerprint,
            pipeline,
            encoder,
        )
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]

    def analyze(self, question: str, *, history: Sequence[Turn] = (), today: date | None = None) -> Analysis:
        """`history` is the earlier turns, oldest first, and `today` the day on which the question was asked."""
        [result] = self.analyze_batch([Message(question, history, today)])
        if isinstance(result, QAFrontError):
            raise result
        return result

    @overload
    def analyze_many(
        self, questions: Iterable[str | Message], *, on_error: Literal["raise"] = ..., today: date | None = ...
    ) -> Iterator[Analysis]: ...
    @overload
    def analyze_many(
        self, questions: Iterable[str | Message], *, on_error: Literal["yield"], today: date | None = ...
    ) -> Iterator[Analysis | QAFrontError]: ...
    def analyze_many(
        self, questions: Iterable[str | Message], *, on_error: str = "raise", today: date | None = None
    ) -> Iterator[Analysis | QAFrontError]:
        """Analyses lazily and in order. With `on_error="yield"`, a bad row's error takes its place."""
        if on_error not in ("raise", "yield"):
            raise InputError(f"on_error must be 'raise' or 'yield', not {on_error!r}")
        return self._stream(_messages(questions, today), on_error == "raise")

    def _stream(self, rows: Iterator[Message], raises: bool) -> Iterator[Analysis | QAFrontError]:
        done = 0
        while batch := list(islice(rows, BATCH_SIZE)):
            for row, result in enumerate(self.analyze_batch(batch), start=done + 1):
                if raises and isinstance(result, QAFrontError):
                    raise type(result)(f"row {row}: {result}") from result
                yield result
            done += len(batch)

    def analyze_batch(self, batch: Sequence[Any]) -> list[Analysis | QAFrontError]:
        """An analysis or an error for each item."""
        items = list(map(_checked, batch))
        known: dict[_Request, Any] = {item: self._remembered.get(item) for item in items if isinstance(item, _Request)}
        new = [request for request, analysis in known.items() if analysis is None]
        if len(self._remembered) > _REMEMBERED:
            self._remembered = {}  # needs no lock, unlike dropping only the oldest
        with _collector_paused(len(new) >= _LARGE_BATCH):
            portions = in_portions(new, lambda request: len(request.text))
            results = list(chain.from_iterable(map(self._analyze_new, portions)))
        for request, result in zip(new, results, strict=True):
            known[request] = result
            if isinstance(result, Analysis) and len(request.text) <= _LONGEST_REMEMBERED and not request.history.turns:
                self._remembered[request] = result
        return [known[item] if isinstance(item, _Request) else item for item in items]

    def _analyze_new(self, requests: Sequence[_Request], *, whole: bool = False) -> list[Analysis | QAFrontError]:
        """`whole` leaves each message in one piece, as a part has no parts."""
        results: list[Any] = self._resolver.resolve([(text, history) for text, history, _ in requests])
        rows = [row for row, result in enumerate(results) if isinstance(result, Resolution)]
        readings = [results[row].reading for row in rows]
        decisions = self.classifier.decide(readings)
        wanted = [Wanted(one.labels[0], one.probabilities[0], one.form, one.need) for one in decisions]
        all_hints = self._hints.make(readings, wanted, [requests[row].today for row in rows])
        parts: dict[int, list[_Request]] = {}
        for row, decision, hints in zip(rows, decisions, all_hints, strict=True):
            request, resolution = requests[row], results[row]
            results[row] = self._analysis(request, resolution, decision, hints) if isinstance(hints, Hints) else hints
            if resolution.parts and decision.asks_several and decision.form != "other" and not whole:
                parts[row] = request.in_parts(resolution.parts)
        if parts:
            found = iter(self._analyze_new(list(chain.from_iterable(parts.values())), whole=True))
            for row, asked in parts.items():
                results[row] = _with_parts(results[row], *islice(found, len(asked)))
        return results

    def to_dicts(self, questions: Iterable[Any], *, today: date | None = None) -> list[dict[str, Any]]:
        """Plain data for each question; for a bad one, its `error`."""
        messages = list(_messages(questions, today))
        results = zip(messages, self.analyze_many(messages, on_error="yield"), strict=True)
        return [r.to_dict() if isinstance(r, Analysis) else error_row(message.text, r) for message, r in results]

    def explain(self, question: str, *, history: Sequence[Turn] = (), today: date | None = None) -> Explanation:
        """The analysis, with the tree, rules, hypernyms and features behind its standalone question."""
        analysis = self.analyze(question, history=history, today=today)
        turns = read_history(history, question)
        [resolution] = self._resolver.resolve([(question, turns)])
        if isinstance(resolution, QAFrontError):
            raise resolution
        reading = resolution.reading
        hypernyms = self._hints.hypernyms(reading, analysis.label)
        explanation = explain(analysis, reading, self.rules, self.classifier, hypernyms)
        return replace(explanation, borrowed=self._resolver.sources(resolution, turns))

    def head_word(self, tree: Tree) -> str | None:
        """The head word of a Penn Treebank tree, by the same table and exceptions."""
        return HeadFinder(self.rules.head_table, self.rules.word_lists).in_tree(tree)

    def _analysis(self, request: _Request, resolution: Resolution, decision: Decision, hints: Hints) -> Analysis:
        reading = resolution.reading
        (label, *others), (confidence, *shares), form, _, _, decided_by, _ = decision
        alternatives = [
            Alternative(None if other == NO_LABEL else other, share)
            for other, share in zip(others, shares, strict=True)
            if share
        ]
        focus = None if label == NO_LABEL else self._focus(reading, label, form)
        if resolution.context:
            hints = replace(hints, query=self._resolver.query(hints.query, resolution))
        return Analysis(
            request.text,
            None if label == NO_LABEL else label,
            confidence,
            tuple(alternatives),
            form,
            focus,
            decided_by,
            hints,
            standalone=reading.raw,
            needs_context=resolution.needs_context,
        )

    def _focus(self, reading: Reading, label: str, form: Form) -> str | None:
        if reading.head is None or reading.focus is None:
            return None
        # Outside a wh-phrase, the noun may be the thing to define, or one of the options.
        if reading.head.role not in ("kind", "counted") and (label in self._no_focus or form == "choice"):
            return None
        word = reading.question.words[reading.focus]
        return reading.question.typed.get(word, word)


def _with_parts(*results: Analysis | QAFrontError) -> Analysis | QAFrontError:
    """From a message and then its parts: the message with its real questions, where there are two or more."""
    analyses = [result for result in results if isinstance(result, Analysis)]
    if len(analyses) < len(results):
        return next(result for result in results if isinstance(result, QAFrontError))
    parts = tuple(part for part in analyses[1:] if part.form != "other")
    return replace(analyses[0], parts=parts) if len(parts) > 1 else analyses[0]


def _messages(questions: Iterable[Any], today: date | None) -> Iterator[Message]:
    if isinstance(questions, str | bytes | Message):
        raise InputError("this takes an iterable of questions; for one question, call analyze")
    # Iterating over these gives their keys or columns.
    if isinstance(questions, Mapping) or hasattr(questions, "columns") or getattr(questions, "ndim", 1) > 1:
        raise InputError(f"a {type(questions).__name__} is not a list of questions; pass the column that holds them")
    messages = (item if isinstance(item, Message) else Message(item) for item in questions)
    return (message._replace(today=today) if today and not message.today else message for message in messages)


def _checked(item: Any) -> _Request | QAFrontError:
    text, history, today = item if isinstance(item, Message) else Message(item)
    if isinstance(error := checked(text), QuestionError):
        return error
    if today is not None and not isinstance(today, date):
        return InputError(f"today must be a datetime.date, not {type(today).__name__}")
    try:
        return _Request(text, read_history(history, text), today.date() if isinstance(today, datetime) else today)
    except InputError as problem:
        return problem


def rules_for(model: models.Model | None, sources: Sequence[Source]) -> Rules:
    """The built-in rules, then those that the user's model was trained with, then the user's."""
    if model is None:
        return layered(sources)
    card = model.card
    return layered([*(Source(name, text) for name, text in card.rule_files), *sources], card.labels, card.lang)


def reader_for(model: models.Model | None, rules: Rules, nlp: Language | None = None) -> Reader:
    is_shipped = not isinstance(model, TrainedModel)
    return make_reader(rules, model.card.lang if model else "en", nlp, mend_typos=is_shipped)


@cache
def default_analyzer() -> Analyzer:
    return Analyzer()


def analyze(question: str, *, history: Sequence[Turn] = (), today: date | None = None) -> Analysis:
    """Analyses one question with the default analyzer, which is loaded on the first call."""
    return default_analyzer().analyze(question, history=history, today=today)
