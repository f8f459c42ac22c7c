"""Features as LIBSVM files."""

import json
from pathlib import Path

from sklearn.datasets import dump_svmlight_file

from qa_front.training.labelled import Labelled
from qa_front.training.matrix import TermSpace
from qa_front.training.recipe import Recipe


def export(recipe: Recipe, training: Labelled, test: Labelled, folder: Path) -> None:
    """Terms and labels are numbered from 1; the two JSON files say which is which."""
    space = TermSpace(recipe, training.readings, training.labels, stop_words=training.word_list(recipe.stop_words))
    labels = {label: number for number, label in enumerate(sorted({*training.labels, *test.labels}), start=1)}
    vocabulary = {term: number for number, term in enumerate(space.terms, start=1)}
    folder.mkdir(parents=True, exist_ok=True)
    for name, part in (("train.libsvm", training), ("test.libsvm", test)):
        with (folder / name).open("wb") as file:
            dump_svmlight_file(
                space.transform(part.readings), [labels[label] for label in part.labels], file, zero_based=False
            )
    for name, numbers in (("vocabulary.json", vocabulary), ("labels.json", labels)):
        (folder / name).write_text(json.dumps(numbers, ensure_ascii=False, indent=0) + "\n", encoding="utf-8")
