"""Labelled questions, read under the user's rules, and the models that can be made from them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from qa_front.classification.classifier import Classifier
from qa_front.classification.extension import MAX_EXAMPLES, Extension
from qa_front.classification.model import Card, Model
from qa_front.errors import InputError
from qa_front.files.labelled import Examples
from qa_front.reading import make_reader
from qa_front.rules.layers import layered
from qa_front.rules.source import StrPath, user_sources
from qa_front.training import train
from qa_front.training.recipe import Recipe

STEPS = train.FOLDS + 1


class TrainingSet:
    def __init__(self, examples: Examples, rules: Iterable[StrPath] = (), lang: str = "en") -> None:
        self._sources = user_sources(rules)
        known = layered(self._sources, lang=lang).labels
        self.labels = examples.spelled_as(label for label in known if ":" in label).labels
        self.rules = layered(self._sources, self.labels, lang).checked()
        self.reader = make_reader(self.rules, lang)
        self.readings = self.reader.read_all(examples.questions)

    def train(self, recipe: Recipe, step_done: Callable[[], object] = lambda: None) -> tuple[Model, list[str]]:
        """A new model, and each question's cross-validated label."""
        model, predicted = train.train(recipe, self.readings, self.labels, step_done)
        return self._with_rules(model), predicted

    def extend(self) -> tuple[Model, list[str]]:
        """An extension of the shipped model, and each question's cross-validated label."""
        if len(self.labels) > MAX_EXAMPLES:
            raise InputError(
                f"--extend takes up to {MAX_EXAMPLES:,} examples; with {len(self.labels):,}, train without it"
            )
        classifier = Classifier(None, self.rules, self.reader, encoder=True)
        meanings, shares = classifier.meanings(self.readings), classifier.opinion(self.readings).labels
        right = [classifier.labels.index(label) for label in self.labels]
        best = shares.argmax(axis=1)
        trained_on = np.unique(train.digests(self.readings))
        for kept, held in train.folds(self.readings) if len(trained_on) > 1 else ():
            extension = Extension(meanings[kept], shares[kept], [right[i] for i in kept])
            best[held] = [extension.correct(meanings[i], shares[i]).argmax() for i in held]
        examples = tuple((reading.raw, label) for reading, label in zip(self.readings, self.labels, strict=True))
        card = Card(features=(), labels=tuple(sorted(set(self.labels))), examples=examples)
        no_weights = np.zeros((0, len(card.labels)), np.float32)
        model = Model(card, {}, no_weights, no_weights.sum(axis=0), no_weights[:, 0], trained_on)
        return self._with_rules(model), [classifier.labels[column] for column in best]

    def _with_rules(self, model: Model) -> Model:
        files = tuple((Path(source.name).name, source.text) for source in self._sources)
        card = model.card.model_copy(update={"built_in_rules": self.rules.built_in_digest, "rule_files": files})
        return replace(model, card=card)
