import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from qa_front.cli import methods, options
from qa_front.cli.terminal import aligned, complain, finish, progress, write, write_lines, writing
from qa_front.errors import InputError

if TYPE_CHECKING:
    from qa_front.training.compare import Outcome

_CLASSIFIERS = (
    "svm (the default), auto (as train chooses), kernel-ridge, libsvm-linear, svm-poly, svm-rbf, svm-sigmoid, "
    "naive-bayes, knn, logistic, rules."
)
_CURVE_POINTS = 5
_SETTINGS = "smoothing", "neighbours", "vocabulary_size", "stop_words"  # shown only where they are given


def compare(
    train: Annotated[Path, typer.Argument(help="Labelled questions to train on, or `uiuc`.")],
    test: Annotated[Path, typer.Argument(help="Labelled questions to test on, or `uiuc`.")],
    classifier: Annotated[methods.Values, typer.Option(help=_CLASSIFIERS)] = None,
    features: methods.Features = None,
    weights: methods.Weights = None,
    tokens: methods.Tokens = None,
    taxonomy: methods.Taxonomy = None,
    smoothing: methods.Smoothing = None,
    neighbours: methods.Neighbours = None,
    vocabulary_size: methods.VocabularySize = None,
    stop_words: methods.StopWords = None,
    size: Annotated[list[str] | None, typer.Option(help="Train on the first so many rows.")] = None,
    preset: Annotated[Literal["thesis"] | None, typer.Option(help="The runs of Vũ Thị Tuyến's thesis (2016).")] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw learning curves into this PNG, SVG or PDF file.")] = None,
    libsvm: Annotated[Path | None, typer.Option(help="Export one method's features into this folder.")] = None,
    style: Annotated[Literal["table", "json"], typer.Option("--format")] = "table",
    cost: options.Cost = None,
    lang: options.Lang = "en",
    rules: options.Rules = None,
    column: options.Column = None,
    label_column: options.LabelColumn = None,
    encoding: options.Encoding = None,
) -> None:
    """Compare methods. An option takes several values, split by commas, and every combination is run."""
    from qa_front.evaluation.metrics import has_classes
    from qa_front.files.labelled import read_examples
    from qa_front.text.normalization import digest
    from qa_front.training import libsvm as files
    from qa_front.training.compare import THESIS, run
    from qa_front.training.training_set import TrainingSet

    settings = dict(zip(_SETTINGS, (smoothing, neighbours, vocabulary_size, stop_words), strict=True))
    given = {
        "classifier": classifier,
        "features": features,
        "weighting": weights,
        "tokens": tokens,
        "taxonomy": taxonomy,
    }
    given |= settings
    if preset and (cost or any(given.values())):
        raise InputError("a preset chooses the methods; only --size can go with it")
    recipes = THESIS if preset else methods.recipes(lang, cost, **given)
    shown = [name for name, values in settings.items() if values]
    if libsvm and len(recipes) > 1:
        raise InputError("--libsvm exports the features of one method; give each option one value")
    if plot:
        from qa_front.training import curves

        curves.check_name(plot)
    examples, held_out = (
        read_examples([path], uiuc_part=part, column=column, encoding=encoding, label_column=label_column)
        for path, part in ((train, "train"), (test, "test"))
    )
    data = TrainingSet(examples, rules or (), lang).read()
    held_out = held_out.spelled_as(data.labels)
    readings = data.reader.read_all(held_out.questions)
    sizes = _sizes(size, len(data), curve=plot is not None)
    parts = [data.rows(range(count)) for count in sizes]

    outcomes = []
    with progress("comparing", len(recipes) * len(sizes)) as step_done:
        for recipe, part in product(recipes, parts):
            outcomes.append(run(recipe, part, readings, held_out.accepted, own_coarse=preset is not None))
            step_done()
    _print(outcomes, shown, style, with_coarse=has_classes(data.labels))
    if plot:
        by_method = defaultdict(list)
        for outcome in outcomes:
            by_method[", ".join(map(str, _method(outcome, shown).values()))].append(outcome)
        with writing(plot):
            curves.plot(by_method, plot)
    if libsvm:
        with writing(libsvm):
            files.export(recipes[0], parts[-1], replace(data, readings=readings, labels=held_out.labels), libsvm)
    trained_on = set(data.digests().tolist())
    if seen := sum(digest(question) in trained_on for question in held_out.questions):
        complain(f"warning: {seen} of the {len(readings)} test questions are in the training file too")
    finish(examples.problems + held_out.problems)


def _sizes(given: list[str] | None, available: int, *, curve: bool) -> list[int]:
    if not given:
        steps = _CURVE_POINTS if curve else 1
        return sorted({max(1, available * step // steps) for step in range(1, steps + 1)})
    values = methods.split(given)
    if not all(value.isdecimal() and int(value) > 0 for value in values):
        raise InputError(f"--size takes numbers of rows, such as 1000,2000, not {','.join(values)}")
    return sorted({min(int(value), available) for value in values})


def _method(outcome: "Outcome", settings: Sequence[str]) -> dict[str, Any]:
    recipe = outcome.recipe
    return {
        "classifier": recipe.classifier,
        "features": "+".join(recipe.features) or "default",
        "weights": recipe.weighting,
        "tokens": recipe.tokens,
        "taxonomy": recipe.taxonomy,
    } | {name: getattr(recipe, name) or "none" for name in settings}


def _print(outcomes: "list[Outcome]", settings: Sequence[str], style: str, *, with_coarse: bool) -> None:
    if style == "json":
        keys = "size", "coarse_accuracy", "fine_accuracy", "train_seconds", "test_seconds"
        write(json.dumps([_method(o, settings) | dict(zip(keys, o[1:], strict=True)) for o in outcomes]) + "\n")
        return
    rows = []
    for o in outcomes:
        accuracies = {"coarse": o.coarse, "fine": o.fine} if with_coarse else {"accuracy": o.fine}
        rows.append(
            _method(o, settings)
            | {"size": o.size}
            | {name: f"{100 * share:.1f}" for name, share in accuracies.items()}
            | {"train s": f"{o.train_seconds:.2f}", "test s": f"{o.test_seconds:.2f}"}
        )
    write_lines(aligned([list(rows[0]), *(list(row.values()) for row in rows)]))
