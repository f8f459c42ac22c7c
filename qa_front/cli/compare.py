import json
from collections import defaultdict
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from qa_front.cli import options
from qa_front.cli.terminal import aligned, complain, finish, progress, write, write_lines, writing
from qa_front.errors import InputError

if TYPE_CHECKING:
    from qa_front.training.compare import Outcome

_CLASSIFIERS = "svm, libsvm-linear, svm-poly, svm-rbf, svm-sigmoid, naive-bayes, knn, logistic, rules."
_FEATURES = (
    "default, or some of these joined by +: unigrams, bigrams, trigrams, edges, positions, subwords, patterns, tags, "
    "tagged, shapes, head, hypernyms, clusters, syntax."
)


def compare(
    train: Annotated[Path, typer.Argument(help="Labelled questions to train on, or `uiuc`.")],
    test: Annotated[Path, typer.Argument(help="Labelled questions to test on, or `uiuc`.")],
    classifier: Annotated[list[str] | None, typer.Option(help=_CLASSIFIERS)] = None,
    features: Annotated[list[str] | None, typer.Option(help=_FEATURES)] = None,
    weights: Annotated[list[str] | None, typer.Option(help="binary, count, tfidf, entropy.")] = None,
    tokens: Annotated[list[str] | None, typer.Option(help="word, space, character, bpe, byte-bpe, wordpiece.")] = None,
    taxonomy: Annotated[list[str] | None, typer.Option(help="flat, coarse-then-fine.")] = None,
    size: Annotated[list[str] | None, typer.Option(help="Train on the first so many rows.")] = None,
    preset: Annotated[Literal["thesis"] | None, typer.Option(help="The runs of Vũ Thị Tuyến's thesis (2016).")] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw learning curves into this PNG, SVG or PDF file.")] = None,
    libsvm: Annotated[Path | None, typer.Option(help="Export one method's features into this folder.")] = None,
    style: Annotated[Literal["table", "json"], typer.Option("--format")] = "table",
    cost: options.Cost = None,
    lang: options.Lang = "en",
    rules: options.Rules = None,
    column: options.Column = None,
    encoding: options.Encoding = None,
) -> None:
    """Compare methods. An option takes several values, split by commas, and every combination is run."""
    from qa_front.files.labelled import read_examples
    from qa_front.training import compare as methods
    from qa_front.training import libsvm as files
    from qa_front.training.recipe import Recipe, feature_groups
    from qa_front.training.train import digests
    from qa_front.training.training_set import TrainingSet

    if preset and (classifier or features or weights or tokens or taxonomy or cost):
        raise InputError("a preset chooses the methods; only --size can go with it")
    groups = map(feature_groups, _values(features, "default"))
    grid = product(
        _values(classifier, "svm"),
        groups,
        _values(weights, "binary"),
        _values(tokens, "word"),
        _values(taxonomy, "flat"),
    )
    recipes = methods.THESIS if preset else [replace(Recipe(*choices), lang=lang, cost=cost) for choices in grid]
    if libsvm and len(recipes) > 1:
        raise InputError("--libsvm exports the features of one method; give each option one value")
    if plot:
        from qa_front.training import curves

        curves.check_name(plot)
    examples = read_examples([train], uiuc_part="train", column=column, encoding=encoding)
    training_set = TrainingSet(examples, rules or (), lang)
    held_out = read_examples([test], uiuc_part="test", column=column, encoding=encoding).spelled_as(training_set.labels)
    readings = training_set.reader.read_all(held_out.questions)
    sizes = _sizes(size, len(training_set.labels), curve=plot is not None)
    parts = [methods.Labelled(training_set.readings[:count], training_set.labels[:count]) for count in sizes]

    outcomes = []
    with progress("comparing", len(recipes) * len(sizes)) as step_done:
        for recipe, part in product(recipes, parts):
            outcomes.append(methods.run(recipe, part, readings, held_out.accepted, own_coarse=preset is not None))
            step_done()
    _print(outcomes, style)
    if plot:
        by_method = defaultdict(list)
        for outcome in outcomes:
            by_method[", ".join(_method(outcome).values())].append(outcome)
        with writing(plot):
            curves.plot(by_method, plot)
    if libsvm:
        with writing(libsvm):
            files.export(recipes[0], parts[-1], methods.Labelled(readings, held_out.labels), libsvm)
    trained_on = set(digests(training_set.readings))
    if seen := sum(digest in trained_on for digest in digests(readings)):
        complain(f"warning: {seen} of the {len(readings)} test questions are in the training file too")
    finish(examples.problems + held_out.problems)


def _values(given: list[str] | None, default: str) -> list[Any]:
    return list(dict.fromkeys(value.strip() for text in given or [default] for value in text.split(",")))


def _sizes(given: list[str] | None, available: int, *, curve: bool) -> list[int]:
    if not given:
        return sorted({max(1, available * step // 5) for step in range(1 if curve else 5, 6)})
    values = _values(given, "")
    if not all(value.isdecimal() and int(value) > 0 for value in values):
        raise InputError(f"--size takes numbers of rows, such as 1000,2000, not {','.join(values)}")
    return sorted({min(int(value), available) for value in values})


def _method(outcome: "Outcome") -> dict[str, str]:
    recipe = outcome.recipe
    return {
        "classifier": recipe.classifier,
        "features": "+".join(recipe.features) or "default",
        "weights": recipe.weighting,
        "tokens": recipe.tokens,
        "taxonomy": recipe.taxonomy,
    }


def _print(outcomes: "list[Outcome]", style: str) -> None:
    if style == "json":
        keys = "size", "coarse_accuracy", "fine_accuracy", "train_seconds", "test_seconds"
        write(json.dumps([_method(outcome) | dict(zip(keys, outcome[1:], strict=True)) for outcome in outcomes]) + "\n")
        return
    rows = [
        (
            *_method(o).values(),
            o.size,
            f"{100 * o.coarse:.1f}",
            f"{100 * o.fine:.1f}",
            f"{o.train_seconds:.2f}",
            f"{o.test_seconds:.2f}",
        )
        for o in outcomes
    ]
    write_lines(aligned([(*_method(outcomes[0]), "size", "coarse", "fine", "train s", "test s"), *rows]))
