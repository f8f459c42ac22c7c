"""LangChain: a Runnable that analyses questions, and a reranker."""

from collections.abc import Sequence
from typing import Any

from pydantic import ConfigDict, Field

from qa_front.analysis import Analysis
from qa_front.analyzer import Analyzer, default_analyzer
from qa_front.errors import needs_extra
from qa_front.hints.rerank import DEFAULT_WEIGHT, rerank
from qa_front.output_schema import pydantic_model

with needs_extra("langchain"):
    from langchain_core.callbacks import Callbacks
    from langchain_core.documents import BaseDocumentCompressor, Document
    from langchain_core.runnables import Runnable, RunnableConfig, run_in_executor


class QuestionAnalyzer(Runnable[str, Analysis]):
    def __init__(self, analyzer: Analyzer | None = None) -> None:
        self.analyzer = analyzer or default_analyzer()

    @property
    def OutputType(self) -> Any:
        """What LangChain makes its schemas from: the fields that `Analysis.to_dict()` has."""
        return pydantic_model(Analysis)

    def invoke(self, input: str, config: RunnableConfig | None = None, **kwargs: Any) -> Analysis:
        return self._call_with_config(self.analyzer.analyze, input, config)

    def batch(
        self,
        inputs: list[str],
        config: RunnableConfig | list[RunnableConfig] | None = None,
        *,
        return_exceptions: bool = False,
        **kwargs: Any,
    ) -> list[Analysis]:
        """One real batch, where LangChain's default would run `invoke` in threads."""

        def analyze(questions: list[str]) -> list[Exception | Analysis]:
            return list(self.analyzer.analyze_many(questions, on_error="yield"))

        return self._batch_with_config(analyze, inputs, config, return_exceptions=return_exceptions)

    async def abatch(
        self,
        inputs: list[str],
        config: RunnableConfig | list[RunnableConfig] | None = None,
        *,
        return_exceptions: bool = False,
        **kwargs: Any,
    ) -> list[Analysis]:
        return await run_in_executor(None, self.batch, inputs, config, return_exceptions=return_exceptions)


class AnswerTypeReranker(BaseDocumentCompressor):
    """Moves up the documents that hold the right kind of answer, and notes `answer_fit` in their metadata."""

    model_config = ConfigDict(arbitrary_types_allowed=True)

    analyzer: Analyzer = Field(default_factory=default_analyzer)
    weight: float = DEFAULT_WEIGHT
    top_n: int | None = None

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks | None = None
    ) -> list[Document]:
        ranked = rerank(
            self.analyzer.analyze(query).hints, [document.page_content for document in documents], self.weight
        )
        return [
            documents[position].model_copy(update={"metadata": documents[position].metadata | {"answer_fit": fit}})
            for position, fit, _ in ranked[: self.top_n]
        ]
