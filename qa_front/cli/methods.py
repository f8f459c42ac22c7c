"""The options of `train` and `compare` that choose a method. `train` takes one value of each, and `compare` several."""

from collections.abc import Callable
from itertools import product
from typing import TYPE_CHECKING, Annotated, Any

import typer

from qa_front.errors import InputError

if TYPE_CHECKING:
    from qa_front.training.recipe import Recipe

_FEATURES = (
    "default, or some of these joined by +: unigrams, bigrams, trigrams, message, characters, context, edges, "
    "positions, subwords, patterns, tags, tagged, shapes, head, hypernyms, clusters, syntax."
)
Values = list[str] | None
Features = Annotated[Values, typer.Option(help=_FEATURES)]
Weights = Annotated[Values, typer.Option(help="binary (the default), count, tfidf or entropy.")]
Tokens = Annotated[
    Values, typer.Option(help="word (the default), space, character, bpe, byte-bpe, wordpiece or segmented.")
]
Taxonomy = Annotated[Values, typer.Option(help="flat (the default) or coarse-then-fine.")]
Smoothing = Annotated[Values, typer.Option(metavar="NUMBER", help="What Naive Bayes adds to each count; 1.")]
Neighbours = Annotated[Values, typer.Option(metavar="K", help="The k of k-NN; 10.")]
VocabularySize = Annotated[Values, typer.Option(metavar="N", help="Of bpe, byte-bpe and wordpiece; 3000.")]
StopWords = Annotated[
    Values, typer.Option(metavar="LIST", help="A word list to leave out, such as the built-in stop_words; or none.")
]


def split(given: Values) -> list[str]:
    return list(dict.fromkeys(value.strip() for text in given or () for value in text.split(",")))


def recipes(lang: str, cost: float | None, **options: Values) -> "list[Recipe]":
    """One for each combination of the values. The options are named as a Recipe's fields."""
    from qa_front.training.recipe import Recipe, feature_groups

    readers: dict[str, Callable[[str], Any]] = {
        "features": feature_groups,
        "smoothing": float,
        "neighbours": int,
        "vocabulary_size": int,
        "stop_words": lambda name: None if name == "none" else name,
    }
    choices: dict[str, list[Any]] = {}
    for name, given in options.items():
        try:
            choices[name] = list(map(readers.get(name, str), split(given)))
        except ValueError:
            kind = "whole numbers" if readers[name] is int else "numbers"
            raise InputError(f"--{name.replace('_', '-')} takes {kind}, not {','.join(split(given))}") from None
    choices = {name: values for name, values in choices.items() if values}
    combinations = (dict(zip(choices, values, strict=True)) for values in product(*choices.values()))
    return [Recipe(lang=lang, cost=cost, **combination) for combination in combinations]
