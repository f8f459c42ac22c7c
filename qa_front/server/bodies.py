"""The bodies of requests and responses, for validation and for the OpenAPI description."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, SkipValidation

from qa_front import analysis
from qa_front.errors import InputError
from qa_front.files.days import given_day
from qa_front.output_schema import pydantic_model
from qa_front.server.limits import MAX_BATCH

Analysis = pydantic_model(analysis.Analysis)


def _day(value: Any) -> date | None:
    try:
        return given_day(value)
    except InputError as error:
        raise ValueError(error) from error


Day = Annotated[
    date | None,
    BeforeValidator(_day, json_schema_input_type=str | int | None),
    Field(description='The day of asking: a date, a timestamp or "now". Without it, "last month" is no range.'),
]
Turn = SkipValidation[str | dict[str, Any]]  # the analyzer checks those that it reads


class Question(BaseModel):
    question: str = Field(examples=["What is Australia's national flower?"])
    history: list[Turn] | None = Field(
        None, description='The earlier turns, oldest first: strings (the user\'s), or {"role", "content"}.'
    )
    today: Day = None

    def message(self) -> analysis.Message:
        return analysis.Message(self.question, self.history or (), self.today)


class ToExplain(Question):
    draw: bool = Field(False, description="Adds what the page draws: `parse_svg` and `marked_text`.")


class Questions(BaseModel):
    questions: list[str | Question | None] = Field(max_length=MAX_BATCH)
    today: Day = None

    def messages(self) -> list[analysis.Message | str | None]:
        return [item.message() if isinstance(item, Question) else item for item in self.questions]


class BadRow(BaseModel):
    question: str | None
    label: None
    error: str


class Results(BaseModel):
    results: list[Analysis | BadRow]  # type: ignore[valid-type]


class Health(BaseModel):
    status: Literal["ok"]
    fingerprint: str
    rules_error: str | None


class Failure(BaseModel):
    detail: str
