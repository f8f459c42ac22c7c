"""What model.json says of a model that a user made, and how a card of an earlier format is read."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from qa_front.classification.features import Group, Tokens
from qa_front.classification.linear import Weighting

FORMAT_VERSION = 2


class _Card(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    format: Literal["qa_front"] = "qa_front"
    format_version: int = FORMAT_VERSION
    lang: str = "en"
    rule_files: tuple[tuple[str, str], ...] = ()  # the name and text of each of the user's


class TrainedCard(_Card):
    kind: Literal["trained"] = "trained"
    classifier: str
    features: tuple[Group, ...]
    tokens: Tokens
    subword_tokenizer: str | None
    stop_words: tuple[str, ...] = ()
    weighting: Weighting
    # The columns of the weights: labels, then coarse classes (in a coarse-then-fine model).
    labels: tuple[str, ...]
    classes: tuple[str, ...]
    temperature: float = Field(default=1, gt=0)  # scores divided by this are calibrated logits
    least_familiarity: float = 0  # a message that is less like the examples than this loses confidence
    arrays: str = ""  # their digest


class ExtensionCard(_Card):
    kind: Literal["extension"] = "extension"
    examples: tuple[tuple[str, str], ...] = Field(min_length=1)  # questions and their labels

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted({label for _, label in self.examples}))


def parse_card(fields: dict[str, Any]) -> TrainedCard | ExtensionCard:
    either: TypeAdapter[TrainedCard | ExtensionCard] = TypeAdapter(
        Annotated[TrainedCard | ExtensionCard, Field(discriminator="kind")]
    )
    return either.validate_python(_from_format_1(fields) if fields["format_version"] == 1 else fields)


def _from_format_1(fields: dict[str, Any]) -> dict[str, Any]:
    """That format had one card for both kinds, and gave an extension arrays that held no weights."""
    kind = ExtensionCard if fields["examples"] else TrainedCard
    new = {
        "kind": kind.model_fields["kind"].default,
        "format_version": FORMAT_VERSION,
        "temperature": 1 / fields["sharpness"],
    }
    return {name: value for name, value in (fields | new).items() if name in kind.model_fields}
