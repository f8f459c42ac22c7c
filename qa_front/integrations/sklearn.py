"""scikit-learn estimators that take questions as strings, on the analyzer's own feature code."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from qa_front.classification.features import Group, Tokens
from qa_front.classification.linear import Weighting
from qa_front.errors import InputError, QuestionError
from qa_front.reading import Reader, Reading, make_reader
from qa_front.rules.layers import Rules, layered
from qa_front.rules.source import StrPath, user_sources
from qa_front.text.question import checked
from qa_front.training.labelled import Labelled
from qa_front.training.matrix import TermSpace
from qa_front.training.recipe import Recipe, Savable, Taxonomy, feature_groups
from qa_front.training.train import train


class _QuestionEstimator(BaseEstimator):  # type: ignore[misc]
    features: str | Sequence[Group]
    weighting: Weighting
    tokens: Tokens
    lang: str
    rules: StrPath | Sequence[StrPath]
    vocabulary_size: int
    stop_words: str | None

    def _start(self, questions: Iterable[str], labels: Sequence[str], **choices: Any) -> tuple[Recipe, Labelled]:
        groups = feature_groups(self.features) if isinstance(self.features, str) else tuple(self.features)
        recipe = Recipe(features=groups, weighting=self.weighting, tokens=self.tokens, lang=self.lang, **choices)
        recipe = replace(recipe, vocabulary_size=self.vocabulary_size, stop_words=self.stop_words)
        self.rule_sources_, self.labels_ = user_sources(self.rules), sorted(set(labels))
        rules = self._rules()
        self._reader: Reader | None = (reader := make_reader(rules, self.lang))
        readings = self._read(questions)
        check_consistent_length(readings, labels or None)
        return recipe, Labelled(readings, labels, rules, reader)

    def _rules(self) -> Rules:
        return layered(self.rule_sources_, self.labels_, self.lang).checked()

    def _read(self, questions: Iterable[str]) -> list[Reading]:
        check_is_fitted(self)
        if isinstance(questions, str) or getattr(questions, "ndim", 1) != 1:
            raise InputError("expected a one-dimensional sequence of questions")
        texts = list(questions)
        for row, result in enumerate(map(checked, texts), start=1):
            if isinstance(result, QuestionError):
                raise QuestionError(f"row {row}: {result}")
        self._reader = self._reader or make_reader(self._rules(), self.lang)
        return self._reader.read_all(texts)

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "_reader": None}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


class QuestionVectorizer(TransformerMixin, _QuestionEstimator):  # type: ignore[misc]
    """Questions to a sparse matrix. The parameters are those of `qa-front train`."""

    def __init__(
        self,
        *,
        features: str | Sequence[Group] = "default",
        weighting: Weighting = "binary",
        tokens: Tokens = "word",
        lang: str = "en",
        rules: StrPath | Sequence[StrPath] = (),
        vocabulary_size: int = Recipe.vocabulary_size,
        stop_words: str | None = None,
    ) -> None:
        self.features = features
        self.weighting = weighting
        self.tokens = tokens
        self.lang = lang
        self.rules = rules
        self.vocabulary_size = vocabulary_size
        self.stop_words = stop_words

    def fit(self, X: Iterable[str], y: Any = None) -> Self:
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: Iterable[str], y: Any = None) -> sparse.csr_matrix:
        if y is None and self.weighting == "entropy":
            raise InputError("entropy weights need the labels: pass y")
        labels = [] if y is None else list(map(str, y))
        recipe, data = self._start(X, labels)
        self.space_ = TermSpace(recipe, data.readings, labels, stop_words=data.word_list(recipe.stop_words))
        return self.space_.matrix

    @property
    def idf_(self) -> Any:
        """With TF-IDF or entropy weights, the weight of each term."""
        return self.space_.term_weights

    @property
    def merges_(self) -> list[tuple[str, str]]:
        """The pairs of pieces that BPE joined, in the order in which it learnt them."""
        learnt = json.loads(self.space_.subword_tokenizer or "{}").get("model", {})
        return [(first, second) for first, second in learnt.get("merges", ())]

    def transform(self, X: Iterable[str]) -> sparse.csr_matrix:
        readings = self._read(X)
        return self.space_.transform(readings)

    def get_feature_names_out(self, input_features: object = None) -> Any:
        check_is_fitted(self)
        return np.array(self.space_.terms, object)


class QuestionClassifier(ClassifierMixin, _QuestionEstimator):  # type: ignore[misc]
    """The calibrated model of `qa-front train`. Rules count as features here; none decides.

    The classifier is `auto` unless another parameter chooses the method, and then `svm`.
    """

    def __init__(
        self,
        *,
        classifier: Savable | None = None,
        cost: float | None = None,
        smoothing: float = Recipe.smoothing,
        taxonomy: Taxonomy = "flat",
        features: str | Sequence[Group] = "default",
        weighting: Weighting = "binary",
        tokens: Tokens = "word",
        lang: str = "en",
        rules: StrPath | Sequence[StrPath] = (),
        vocabulary_size: int = Recipe.vocabulary_size,
        stop_words: str | None = None,
    ) -> None:
        self.classifier = classifier
        self.cost = cost
        self.smoothing = smoothing
        self.taxonomy = taxonomy
        self.features = features
        self.weighting = weighting
        self.tokens = tokens
        self.lang = lang
        self.rules = rules
        self.vocabulary_size = vocabulary_size
        self.stop_words = stop_words

    def fit(self, X: Iterable[str], y: Any) -> Self:
        targets = column_or_1d(y)
        labels = list(map(str, targets))
        recipe, data = self._start(X, labels, cost=self.cost, smoothing=self.smoothing, taxonomy=self.taxonomy)
        classifier = self.classifier or ("auto" if recipe == Recipe(lang=self.lang) else "svm")
        self.model_ = train(replace(recipe, classifier=classifier), data).model
        self.classes_ = np.unique(targets)
        return self

    def predict_proba(self, X: Iterable[str]) -> Any:
        readings = self._read(X)
        if not readings:
            return np.empty((0, len(self.classes_)))
        columns = [self.model_.card.labels.index(str(name)) for name in self.classes_]  # 10 sorts before 2 as text
        return self.model_.probabilities(readings)[:, columns]

    def predict(self, X: Iterable[str]) -> Any:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]
