"""The seam between question processing and the rest of a QA system."""

from typing import NamedTuple, Protocol, runtime_checkable

from qa_front.analysis import Analysis


class Hit(NamedTuple):
    passage_id: str | int
    sentence: str
    answer: str  # the whole sentence, where no span of it convinces
    score: float  # higher is better; BM25Retriever's are from 0 to 1


@runtime_checkable
class Retriever(Protocol):
    def retrieve(self, analysis: Analysis, *, k: int = 5) -> list[Hit]:
        """The best `k` hits, best first; none where nothing was found."""
