from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from qa_front.cli import methods, options
from qa_front.cli.terminal import complain, finish, progress, write_lines
from qa_front.errors import InputError

_CLASSIFIERS = "auto (the default, unless another option chooses the method), kernel-ridge, svm, logistic, naive-bayes."


def train(
    files: Annotated[list[Path], typer.Argument(help="Labelled questions, or `uiuc` for NLTK's qc corpus.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The model's folder: new, empty, or an earlier model.")
    ],
    extend: Annotated[
        bool, typer.Option("--extend", help="Adapt the shipped model instead of starting afresh.")
    ] = False,
    lang: options.Lang = "en",
    classifier: Annotated[methods.Values, typer.Option(help=_CLASSIFIERS)] = None,
    features: methods.Features = None,
    weights: methods.Weights = None,
    tokens: methods.Tokens = None,
    taxonomy: methods.Taxonomy = None,
    cost: options.Cost = None,
    smoothing: methods.Smoothing = None,
    vocabulary_size: methods.VocabularySize = None,
    stop_words: methods.StopWords = None,
    rules: options.Rules = None,
    column: options.Column = None,
    label_column: options.LabelColumn = None,
    encoding: options.Encoding = None,
) -> None:
    """Train a model on your own questions and labels."""
    from qa_front.classification import model as models
    from qa_front.evaluation.metrics import accuracy, has_classes, interval
    from qa_front.files.labelled import read_examples
    from qa_front.training.training_set import TrainingSet

    given = {
        "classifier": classifier,
        "features": features and ["+".join(methods.split(features))],
        "weighting": weights,
        "tokens": tokens,
        "taxonomy": taxonomy,
        "smoothing": smoothing,
        "vocabulary_size": vocabulary_size,
        "stop_words": stop_words,
    }
    recipe, *others = methods.recipes(lang, cost, **given)
    if others:
        raise InputError("train takes one value for each option; to try several, use `qa-front compare`")
    if not (cost or any(given.values())):
        recipe = replace(recipe, classifier="auto")
    if extend and (recipe.classifier != "auto" or lang != "en"):
        raise InputError(
            "--extend keeps the shipped model's language, classifier and features; leave those options out"
        )
    models.check_destination(output)
    examples = read_examples(files, uiuc_part="train", column=column, encoding=encoding, label_column=label_column)
    training_set = TrainingSet(examples, rules or (), lang)
    model: models.Model
    lines = []
    if extend:
        model, predicted = training_set.extend()
    else:
        with progress("training", 100) as advance:
            model, predicted, winner, accuracies = training_set.train(recipe, lambda share: advance(100 * share))
        if losers := [f"{name} ({share:.1%})" for name, share in accuracies.items() if name != winner]:
            lines.append(f"Recipe: {winner}, chosen over {' and '.join(losers)}")
    models.save(model, output)
    coarse, fine = accuracy(training_set.labels, predicted)
    low, high = interval(fine, len(predicted))
    of_classes = f"; coarse {coarse:.1%}" * has_classes(training_set.labels)
    write_lines([f"Cross-validated accuracy {fine:.1%} (95% interval {low:.1%} to {high:.1%}){of_classes}", *lines])
    complain(
        f"trained on {len(predicted):,} questions with {len(set(training_set.labels))} labels; "
        f"use it with --model {output}"
    )
    finish(examples.problems)
