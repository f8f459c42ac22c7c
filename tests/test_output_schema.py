from dataclasses import dataclass, field

from qa_front.integrations.spark import _arrow_type
from qa_front.output_schema import pydantic_model


@dataclass
class Message:
    size: int | None
    parts: "tuple[Message, ...]"
    hidden: object = field(repr=False)

    @property
    def empty(self) -> bool:
        return not self.size


def test_the_servers_schema_follows_the_annotations():
    plain = {"size": 1, "parts": [{"size": None, "parts": [], "empty": True}], "empty": False}
    assert pydantic_model(Message)(**plain, hidden=1).model_dump() == plain


def test_sparks_schema_follows_them_one_level_deep():
    part = "struct<size: int64, empty: bool>"
    assert str(_arrow_type(Message)) == f"struct<size: int64, parts: list<item: {part}>, empty: bool>"
