"""The rule condition `like`, which needs the encoder and so is judged after a message has been read."""

from typing import NamedTuple

from qa_front.classification.meaning import ExampleGroup, meanings
from qa_front.reading import Reader, Reading
from qa_front.rules import schema


class LikeMatch(NamedTuple):
    rule: str
    matched: bool
    similarity: float
    min_similarity: float
    example: str  # the nearest
    counter_example: str | None  # where one is nearer still


class LikeCondition:
    def __init__(self, rule: schema.Pattern, reader: Reader) -> None:
        self._rule = rule
        self._examples = ExampleGroup(reader.read_all(rule.like))
        self._counter_examples = ExampleGroup(reader.read_all(rule.counter_examples)) if rule.counter_examples else None

    def judge(self, reading: Reading) -> LikeMatch:
        [meaning] = meanings([reading])
        own = self._examples.likeness(meaning)
        other = self._counter_examples and self._counter_examples.likeness(meaning)
        nearer = other.nearest if other and other.nearest_similarity > own.nearest_similarity else None
        similarity, least = round(own.similarity, 3), self._rule.min_similarity
        return LikeMatch(self._rule.id, similarity >= least and not nearer, similarity, least, own.nearest, nearer)
