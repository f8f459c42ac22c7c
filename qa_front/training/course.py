"""Labelled questions, read under the user's rules, and the models that can be made from them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from qa_front.files.labelled import Examples
from qa_front.model import Model
from qa_front.reading import make_reader
from qa_front.rules.layers import layered
from qa_front.rules.source import StrPath, user_sources
from qa_front.training import extend, train
from qa_front.training.recipe import Recipe

STEPS = train.FOLDS + 1


class Course:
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

    def extend(self, step_done: Callable[[], object] = lambda: None) -> tuple[Model, list[str]]:
        """Corrections to the shipped model, and each question's cross-validated label."""
        model, predicted = extend.extend(self.rules, self.reader, self.readings, self.labels, step_done)
        return self._with_rules(model), predicted

    def _with_rules(self, model: Model) -> Model:
        files = tuple((Path(source.name).name, source.text) for source in self._sources)
        card = model.card.model_copy(update={"built_in_rules": self.rules.built_in_digest, "rule_files": files})
        return replace(model, card=card)
