"""The bodies of requests and responses, for validation and for the OpenAPI description."""

from typing import Literal

from pydantic import BaseModel, Field

from qa_front.analysis import Form
from qa_front.server.limits import MAX_BATCH


class Question(BaseModel):
    question: str = Field(examples=["What is Australia's national flower?"])


class Questions(BaseModel):
    questions: list[str | None] = Field(max_length=MAX_BATCH)


class Alternative(BaseModel):
    label: str | None
    probability: float


class Constraint(BaseModel):
    kind: Literal["date", "number"]
    low: str | float | None
    high: str | float | None
    inclusive: bool
    unit: str | None
    text: str


class Hints(BaseModel):
    strategy: str
    entity_types: list[str]
    keywords: list[str]
    rewrites: list[str]
    unit: str | None
    count: int | None
    options: list[str]
    constraints: list[Constraint]


class Analysis(BaseModel):
    question: str
    label: str | None
    coarse: str | None
    confidence: float
    alternatives: list[Alternative]
    form: Form
    focus: str | None
    decided_by: str
    hints: Hints


class BadRow(BaseModel):
    question: str | None
    label: None
    error: str


class Results(BaseModel):
    results: list[Analysis | BadRow]


class Health(BaseModel):
    status: Literal["ok"]
    fingerprint: str
    rules_error: str | None


class Failure(BaseModel):
    detail: str
