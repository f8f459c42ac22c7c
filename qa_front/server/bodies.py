"""The bodies of requests and responses, for validation and for the OpenAPI description."""

from typing import Literal

from pydantic import BaseModel, Field

from qa_front import analysis
from qa_front.output_schema import pydantic_model
from qa_front.server.limits import MAX_BATCH

Analysis = pydantic_model(analysis.Analysis)


class Question(BaseModel):
    question: str = Field(examples=["What is Australia's national flower?"])


class Questions(BaseModel):
    questions: list[str | None] = Field(max_length=MAX_BATCH)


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
