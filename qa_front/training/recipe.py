"""The choices that make a model."""

from dataclasses import dataclass
from typing import Literal, cast, get_args

from qa_front.classification.features import GROUPS, LEXICAL_GROUPS, Group, Tokens
from qa_front.classification.linear import Weighting
from qa_front.errors import InputError
from qa_front.rules.source import did_you_mean

Linear = Literal["svm", "logistic", "naive-bayes"]
Learner = Literal[Linear, "libsvm-linear", "svm-poly", "svm-rbf", "svm-sigmoid", "knn", "rules"]
Taxonomy = Literal["flat", "coarse-then-fine"]

ENGLISH_FEATURES: tuple[Group, ...] = tuple(
    group
    for group in GROUPS
    if group not in ("trigrams", "positions", "subwords", "tagged", "context", "parts", "mark")
)
OTHER_FEATURES: tuple[Group, ...] = tuple(group for group in LEXICAL_GROUPS if group not in ("trigrams", "context"))


@dataclass(frozen=True)
class Recipe:
    classifier: Learner = "svm"
    features: tuple[Group, ...] = ()  # empty for the language's default
    weighting: Weighting = "binary"
    tokens: Tokens = "word"
    taxonomy: Taxonomy = "flat"
    lang: str = "en"
    cost: float | None = None  # the C of an SVM or of logistic regression; None for a default that suits it

    def __post_init__(self) -> None:
        checks = [
            ("classifier", self.classifier, get_args(Learner)),
            ("weighting", self.weighting, get_args(Weighting)),
        ]
        for name, value, choices in (
            *checks,
            ("tokens", self.tokens, get_args(Tokens)),
            ("taxonomy", self.taxonomy, get_args(Taxonomy)),
            *(("feature", group, GROUPS) for group in self.features),
        ):
            if value not in choices:
                raise InputError(
                    f"unknown {name} {value!r}{did_you_mean(value, choices) or ';'} choose from {', '.join(choices)}"
                )
        if self.lang != "en" and (parsed := [group for group in self.features if group not in LEXICAL_GROUPS]):
            raise InputError(f"the feature {parsed[0]} needs an English parse; choose from {', '.join(LEXICAL_GROUPS)}")
        if self.cost is not None and not self.cost > 0:
            raise InputError("the cost must be above 0")

    @property
    def groups(self) -> tuple[Group, ...]:
        return self.features or (ENGLISH_FEATURES if self.lang == "en" else OTHER_FEATURES)


def feature_groups(text: str) -> tuple[Group, ...]:
    """Reads "unigrams+head". A Recipe checks the names."""
    return () if text == "default" else tuple(dict.fromkeys(cast("list[Group]", text.replace(",", "+").split("+"))))
