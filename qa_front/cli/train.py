from pathlib import Path
from typing import Annotated, Any

import typer

from qa_front.cli import options
from qa_front.cli.terminal import complain, finish, progress, write_lines
from qa_front.errors import InputError


def train(
    files: Annotated[list[Path], typer.Argument(help="Labelled questions, or `uiuc` for NLTK's qc corpus.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The model's folder: new, empty, or an earlier model.")
    ],
    extend: Annotated[
        bool, typer.Option("--extend", help="Adapt the shipped model instead of starting afresh.")
    ] = False,
    lang: options.Lang = "en",
    classifier: Annotated[str | None, typer.Option(help="svm (the default), logistic or naive-bayes.")] = None,
    features: Annotated[str | None, typer.Option(help="Such as unigrams+bigrams+head; see `compare --help`.")] = None,
    weights: Annotated[str | None, typer.Option(help="binary (the default), count, tfidf or entropy.")] = None,
    tokens: Annotated[
        str | None, typer.Option(help="word (the default), space, character, bpe, byte-bpe or wordpiece.")
    ] = None,
    taxonomy: Annotated[str | None, typer.Option(help="flat (the default) or coarse-then-fine.")] = None,
    cost: options.Cost = None,
    rules: options.Rules = None,
    column: options.Column = None,
    encoding: options.Encoding = None,
) -> None:
    """Train a model on your own questions and labels."""
    from qa_front.classification.model import check_destination
    from qa_front.evaluation.metrics import accuracy, interval
    from qa_front.files.labelled import read_examples
    from qa_front.training.recipe import Recipe, feature_groups
    from qa_front.training.training_set import STEPS, TrainingSet

    given = {"classifier": classifier, "weighting": weights, "tokens": tokens, "taxonomy": taxonomy, "cost": cost}
    choices: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    recipe = Recipe(lang=lang, features=feature_groups(features or "default"), **choices)
    if extend and recipe != Recipe():
        raise InputError(
            "--extend keeps the shipped model's language, classifier and features; leave those options out"
        )
    check_destination(output)
    examples = read_examples(files, uiuc_part="train", column=column, encoding=encoding)
    with progress("training", STEPS) as step_done:
        training_set = TrainingSet(examples, rules or (), lang)
        model, predicted = training_set.extend() if extend else training_set.train(recipe, step_done)
    model.save(output)
    coarse, fine = accuracy(training_set.labels, predicted)
    low, high = interval(fine, len(predicted))
    of_classes = f"; coarse {coarse:.1%}" * any(":" in label for label in training_set.labels)
    write_lines([f"Cross-validated accuracy {fine:.1%} (95% interval {low:.1%} to {high:.1%}){of_classes}"])
    complain(
        f"trained on {len(predicted):,} questions with {len(set(training_set.labels))} labels; "
        f"use it with --model {output}"
    )
    finish(examples.problems)
