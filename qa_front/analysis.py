"""What an analysis holds: plain, immutable data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal, NamedTuple, get_args

Turn = str | Mapping[str, Any]  # the user's words, or a chat API's {"role", "content"}
Form = Literal["single", "list", "choice", "yes_no", "keywords", "other"]
FORMS: tuple[Form, ...] = get_args(Form)
UNTYPED_FORMS: tuple[Form, ...] = ("yes_no", "other")
Need = Literal["troubleshoot", "action", "foreign", "none"]  # what a message of the form `other` wants
NEEDS: tuple[Need, ...] = get_args(Need)
NO_LABEL = "-"  # how files and models write the label of a question that has none


def coarse_of(label: str) -> str:
    return label.partition(":")[0]


class Alternative(NamedTuple):
    label: str | None
    probability: float


class Constraint(NamedTuple):
    """A range that the question states. None leaves an end open."""

    kind: Literal["date", "number"]
    low: str | float | None  # dates are ISO 8601
    high: str | float | None
    inclusive: bool  # whether the ends belong to it; for dates they always do
    unit: str | None
    text: str
    about: str | None = None  # the word that it limits: "published", "cost"


class Borrowed(NamedTuple):
    """Words that the standalone question took from the conversation."""

    words: str
    turn: int  # an index into the history as it was given
    replaces: str  # empty where the words were only added


class Message(NamedTuple):
    """A text with its own conversation and day, for where many are analysed at once."""

    text: str
    history: Sequence[Turn] = ()  # oldest first
    today: date | None = None


@dataclass(frozen=True, slots=True)
class Hints:
    """What a retrieval step needs to know about a question."""

    strategy: str = "none"
    entity_types: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    rewrites: tuple[str, ...] = ()
    unit: str | None = None
    count: int | None = None
    options: tuple[str, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    query: str = ""
    answer_match: Callable[["Hints", str], float] | None = field(default=None, repr=False, compare=False)

    def matches(self, text: str) -> float:
        """How well a candidate answer, or a text that holds one, fits: from 0 to 1, where 0.5 says nothing.

        The less sure the label is, the nearer to 0.5 the result stays. It is meant for weighing, never for filtering.
        """
        return self.answer_match(self, text) if self.answer_match else 0.5

    def to_dict(self) -> dict[str, Any]:
        return {
            "strategy": self.strategy,
            "entity_types": list(self.entity_types),
            "keywords": list(self.keywords),
            "rewrites": list(self.rewrites),
            "unit": self.unit,
            "count": self.count,
            "options": list(self.options),
            "constraints": [constraint._asdict() for constraint in self.constraints],
            "query": self.query,
        }


@dataclass(frozen=True, slots=True)
class Analysis:
    """What kind of answer a question wants."""

    question: str
    label: str | None
    confidence: float
    alternatives: tuple[Alternative, ...]
    form: Form
    focus: str | None
    decided_by: str
    hints: Hints
    standalone: str = ""
    needs_context: bool = False
    parts: tuple["Analysis", ...] = ()

    @property
    def coarse(self) -> str | None:
        return self.label and coarse_of(self.label)

    def to_dict(self) -> dict[str, Any]:
        return {
            "question": self.question,
            "label": self.label,
            "coarse": self.coarse,
            "confidence": self.confidence,
            "alternatives": [{"label": label, "probability": probability} for label, probability in self.alternatives],
            "form": self.form,
            "focus": self.focus,
            "decided_by": self.decided_by,
            "hints": self.hints.to_dict(),
            "standalone": self.standalone,
            "needs_context": self.needs_context,
            "parts": [part.to_dict() for part in self.parts],
        }


def error_row(question: object, error: object) -> dict[str, Any]:
    """What stands in place of `Analysis.to_dict()` for a question that could not be analysed."""
    return {"question": question, "label": None, "error": str(error)}
