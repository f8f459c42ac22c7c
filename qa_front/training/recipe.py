"""The choices that make a model."""

from dataclasses import dataclass
from typing import Literal, cast, get_args

from qa_front.classification.features import GROUPS, LEXICAL_GROUPS, Group, Tokens
from qa_front.classification.linear import Weighting
from qa_front.errors import InputError
from qa_front.rules.source import did_you_mean

Savable = Literal["auto", "kernel-ridge", "svm", "logistic", "naive-bayes"]
Learner = Literal[Savable, "libsvm-linear", "svm-poly", "svm-rbf", "svm-sigmoid", "knn", "rules"]
Taxonomy = Literal["flat", "coarse-then-fine"]

ENGLISH_FEATURES: tuple[Group, ...] = (
    *("unigrams", "bigrams", "edges", "patterns"),
    *("tags", "shapes", "head", "hypernyms", "clusters", "syntax"),
)
OTHER_FEATURES: tuple[Group, ...] = ("unigrams", "bigrams", "edges", "positions", "subwords", "patterns")


@dataclass(frozen=True)
class Recipe:
    classifier: Learner = "svm"
    features: tuple[Group, ...] = ()  # empty for the language's default
    weighting: Weighting = "binary"
    tokens: Tokens = "word"
    taxonomy: Taxonomy = "flat"
    lang: str = "en"
    cost: float | None = None  # how freely terms may be weighted, as an SVM's C; None for a default that suits it
    smoothing: float = 1  # of Naive Bayes
    neighbours: int = 10  # of k-NN
    vocabulary_size: int = 3_000  # of subword tokens
    stop_words: str | None = None  # the name of a word list

    def __post_init__(self) -> None:
        for name, value, choices in (
            ("classifier", self.classifier, get_args(Learner)),
            ("weighting", self.weighting, get_args(Weighting)),
            ("tokens", self.tokens, get_args(Tokens)),
            ("taxonomy", self.taxonomy, get_args(Taxonomy)),
            *(("feature", group, GROUPS) for group in self.features),
        ):
            if value not in choices:
                raise InputError(
                    f"unknown {name} {value!r}{did_you_mean(value, choices) or ';'} choose from {', '.join(choices)}"
                )
        for name in ("cost", "smoothing", "neighbours", "vocabulary_size"):
            if getattr(self, name) is not None and not 0 < getattr(self, name) < float("inf"):
                raise InputError(f"the {name.replace('_', ' ')} must be a number above 0")
        if self.lang != "en" and (parsed := [group for group in self.features if group not in LEXICAL_GROUPS]):
            raise InputError(f"the feature {parsed[0]} needs an English parse; choose from {', '.join(LEXICAL_GROUPS)}")
        if self.lang != "en" and self.classifier == "kernel-ridge":
            raise InputError("kernel-ridge uses the sentence encoder, which knows only English")
        if self.lang != "vi" and self.tokens == "segmented":
            raise InputError("segmented tokens are Vietnamese words; add --lang vi")

    @property
    def groups(self) -> tuple[Group, ...]:
        return self.features or (ENGLISH_FEATURES if self.lang == "en" else OTHER_FEATURES)

    @property
    def candidates(self) -> "dict[str, Recipe]":
        """What cross-validation chooses among, by name. The first is the best guess where it cannot tell."""
        if self.classifier != "auto":
            return {self.classifier: self}
        if self != Recipe("auto", lang=self.lang):
            raise InputError("the classifier auto chooses its own features and settings; name another, such as svm")
        if self.lang != "en":
            return {
                "words and letters": Recipe("svm", ("message", "characters"), "tfidf", lang=self.lang, cost=1),
                "word order": Recipe("svm", lang=self.lang),
            }
        with_context = (*ENGLISH_FEATURES, "context")
        return {
            "meaning and words": Recipe("kernel-ridge", ("message",), "tfidf"),
            "meaning and grammar": Recipe("kernel-ridge", with_context, taxonomy="coarse-then-fine", cost=0.03),
            "grammar": Recipe("svm", with_context),
        }


def feature_groups(text: str) -> tuple[Group, ...]:
    """Reads "unigrams+head". A Recipe checks the names."""
    return () if text == "default" else tuple(dict.fromkeys(cast("list[Group]", text.replace(",", "+").split("+"))))
