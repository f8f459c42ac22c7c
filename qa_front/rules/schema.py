"""What a rule file may hold. The loader validates with these models, and the JSON Schema is generated from them."""

import json
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, model_validator

from qa_front.analysis import Form, Need

FORMAT_VERSION = 2
# With three examples of an intent, this finds three quarters of its other wordings in banking77's dev file, and
# fires on about 1 in 100 of the bank's other messages.
MIN_SIMILARITY = 0.65

T = TypeVar("T")
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
RuleId = Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*$")]
OneOrMore = Annotated[
    list[T], BeforeValidator(lambda value: [value] if isinstance(value, str) else value, list[str] | str)
]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Rule(Strict):
    id: RuleId = Field(description="A stable name. The id of a rule in an earlier layer replaces that rule.")
    enabled: bool = Field(default=True, description="false switches off the earlier rule with this id.")
    description: str = ""
    examples: OneOrMore[Text] = Field(default=[], description="Questions that the rule must match.")
    counter_examples: OneOrMore[Text] = Field(default=[], description="Questions that the rule must not match.")


class Pattern(Rule):
    """Matches where all of its conditions hold, and then decides or votes."""

    regex: str | None = Field(
        default=None, min_length=1, description=r"Found anywhere in the question. \L<name> is a word list."
    )
    unless: str | None = Field(
        default=None, min_length=1, description="A regex that must not be found in the question."
    )
    case_sensitive: bool = Field(
        default=False, description="Whether `regex` and `unless` tell capitals from small letters."
    )
    tokens: list[dict[str, Any]] = Field(default=[], description="A spaCy token pattern.")
    focus: OneOrMore[Text] = Field(default=[], description="The focus is one of these words, or in a $word_list.")
    hypernym: OneOrMore[Text] = Field(
        default=[], description="The focus is a kind of one of these WordNet nouns or synsets."
    )
    like: OneOrMore[Text] = Field(default=[], description="The question means much the same as these.")
    min_similarity: float = Field(
        default=MIN_SIMILARITY, gt=0, le=1, description="How near to `like` it must be, where 1 is the same meaning."
    )
    if_label: OneOrMore[Text] = Field(default=[], description="The model gives one of these labels or coarse classes.")
    if_form: OneOrMore[Form] = Field(default=[], description="The model gives one of these forms.")
    label: Text | None = Field(default=None, description="A full label, such as NUM:code.")
    form: Form | None = Field(default=None, description="yes_no and other take no label.")
    need: Need | None = Field(
        default=None, description="The strategy of a message that asks nothing; its form is other."
    )
    effect: Literal["decide", "vote"] = Field(
        default="decide", description="Settle the matter, or add to a probability."
    )
    confidence: float = Field(default=0.95, gt=0, le=1, description="The confidence reported when this rule decides.")
    weight: float = Field(default=0.8, gt=0, le=100, description="What a vote adds to the probability of its label.")

    @model_validator(mode="before")
    @classmethod
    def _need_implies_form(cls, fields: Any) -> Any:
        return {"form": "other", **fields} if isinstance(fields, dict) and fields.get("need") else fields


class Rewrite(Rule):
    """Turns a question into the words with which a text would state its answer."""

    regex: str | None = Field(default=None, min_length=1, description="Must match from the start of the question.")
    labels: OneOrMore[Text] = Field(default=[], description="Only for these labels or coarse classes.")
    templates: OneOrMore[Text] = Field(
        default=[], description="Search strings, with {statement} and the regex's {groups}."
    )


class Label(Strict):
    """A class of answers. What a fine label leaves out comes from its coarse class."""

    name: Text | None = None
    description: Text | None = None
    strategy: Text | None = Field(default=None, description="A name for the retrieval step to route on.")
    entity_types: OneOrMore[Text] | None = Field(default=None, description="OntoNotes entity types, such as GPE.")
    synsets: OneOrMore[Text] | None = Field(
        default=None, description="An answer is a kind of one of these WordNet synsets."
    )
    answer_regex: str | None = Field(default=None, min_length=1, description="What an answer looks like in a text.")


def _label_or_description(value: Any) -> Any:
    return ({"description": value} if value else {}) if isinstance(value, str) else value


class HeadSearch(Strict):
    """One pass over the children of a phrase."""

    search: Literal["left", "right"] = Field(description="The side to start from.")
    priority: OneOrMore[Text] = Field(description="Categories, best first. NN* is a prefix; NP|NX is either.")


class RuleFile(Strict):
    """Rules for qa_front, layered over the built-in ones."""

    version: int = Field(default=FORMAT_VERSION, ge=1, le=FORMAT_VERSION, description="The version of this format.")
    patterns: list[Pattern] = []
    focus_labels: dict[Text, Text] = Field(
        default={}, description="A focus word or WordNet synset, and the label it means."
    )
    labels: dict[Text, Annotated[Label, BeforeValidator(_label_or_description, Label | str | None)]] = Field(
        default={}, description="New fine labels (COARSE:fine), or changes to existing ones."
    )
    word_lists: dict[RuleId, OneOrMore[Text]] = Field(default={}, description="Named lists of words or phrases.")
    spellings: dict[Text, Text] = Field(default={}, description="What people type, and what they mean.")
    head_table: dict[Text, list[HeadSearch]] = Field(default={}, description="For each phrase, where its head is.")
    rewrites: list[Rewrite] = []


def json_schema() -> str:
    schema = RuleFile.model_json_schema()
    for section in schema["properties"].values():
        section["type"] = [section["type"], "null"]  # a section may be left empty
    return json.dumps({"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}, indent=1) + "\n"
