"""Labelled questions, read under the user's rules, and the models that can be made from them."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from qa_front.classification.card import ExtensionCard
from qa_front.classification.classifier import Classifier
from qa_front.classification.extension import MAX_EXAMPLES, Extension
from qa_front.classification.meaning import meanings
from qa_front.errors import InputError
from qa_front.files.labelled import Examples
from qa_front.reading import make_reader
from qa_front.rules.layers import layered
from qa_front.rules.source import StrPath, user_sources
from qa_front.training import train
from qa_front.training.labelled import Labelled
from qa_front.training.recipe import Recipe

_ENCODING = 0.2  # about its share of the time that training takes


class TrainingSet:
    def __init__(self, examples: Examples, rules: Iterable[StrPath] = (), lang: str = "en") -> None:
        sources = user_sources(rules)
        known = layered(sources, lang=lang).labels
        self.questions = examples.questions
        self.labels = examples.spelled_as(label for label in known if ":" in label).labels
        self._rules = layered(sources, self.labels, lang).checked()
        self._rule_files = tuple((Path(source.name).name, source.text) for source in sources)
        self._lang = lang

    def read(self, *, mend_typos: bool = False) -> Labelled:
        reader = make_reader(self._rules, self._lang, mend_typos=mend_typos)
        return Labelled(reader.read_all(self.questions), self.labels, self._rules, reader)

    def train(self, recipe: Recipe | None = None, advance: train.Progress = lambda share: None) -> train.Trained:
        """By default, with the recipe that cross-validation prefers."""
        recipe, data = recipe or Recipe("auto", lang=self._lang), self.read()
        encodes = any(candidate.classifier == "kernel-ridge" for candidate in recipe.candidates.values())
        if encodes:  # ahead of need, so that the progress bar moves
            for block in data.meanings.in_parallel(data.readings):
                advance(_ENCODING * len(block) / len(data))
        trained = train.train(recipe, data, lambda share: advance(share * (1 - _ENCODING * encodes)))
        card = trained.model.card.model_copy(update={"rule_files": self._rule_files})
        return trained._replace(model=replace(trained.model, card=card))

    def extend(self) -> tuple[Extension, list[str]]:
        """An extension of the shipped model, and each question's cross-validated label."""
        if len(self.labels) > MAX_EXAMPLES:
            raise InputError(
                f"--extend takes up to {MAX_EXAMPLES:,} examples; with {len(self.labels):,}, train without it"
            )
        data = self.read(mend_typos=True)
        classifier = Classifier(None, data.rules, data.reader, encoder=True)
        shares = classifier.opinion(data.readings).labels
        best = shares.argmax(axis=1)
        for kept, held in data.folds() if len(set(data.digests())) > 1 else ():
            given = data.rows(kept)
            votes = classifier.votes_of(given.readings, shares[kept], given.labels)
            best[held] = [row.argmax() for row in map(votes.added_to, shares[held], meanings(data.rows(held).readings))]
        card = ExtensionCard(examples=tuple(zip(self.questions, self.labels, strict=True)), rule_files=self._rule_files)
        return Extension(card), [classifier.labels[column] for column in best]
