"""LangChain: a Runnable that analyses questions, and a reranker."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from pydantic import ConfigDict, Field

from qa_front.analysis import Analysis, Message
from qa_front.analyzer import Analyzer, default_analyzer
from qa_front.conversation.history import MOST_ENTRIES
from qa_front.errors import InputError, QAFrontError, QuestionError, needs_extra
from qa_front.files.days import given_day
from qa_front.hints.rerank import DEFAULT_WEIGHT, rerank
from qa_front.output_schema import pydantic_model

with needs_extra("langchain"):
    from langchain_core.callbacks import Callbacks
    from langchain_core.documents import BaseDocumentCompressor, Document
    from langchain_core.messages import BaseMessage, convert_to_messages
    from langchain_core.prompt_values import PromptValue
    from langchain_core.runnables import Runnable, RunnableConfig, run_in_executor
    from langchain_core.tools import BaseTool

Input = str | BaseMessage | PromptValue | Sequence[Any] | Mapping[str, Any]

# What LangChain's own chains and prompts call them.
_QUESTION_KEYS = ("question", "input", "query", "messages")
_HISTORY_KEYS = ("history", "chat_history")
_ROLES = {"human": "user", "HumanMessageChunk": "user", "ai": "assistant", "AIMessageChunk": "assistant"}


class QuestionAnalyzer(Runnable[Input, Analysis]):
    """Takes a string, a message, a list of messages, or a dict with `question` and perhaps `history` and `today`.

    Of a list, the user's last message is the question, and those before it are its history.
    `today` is a date or "now", for the inputs that give none.
    """

    def __init__(self, analyzer: Analyzer | None = None, *, today: date | str | None = None) -> None:
        given_day(today)
        self.analyzer = analyzer or default_analyzer()
        self.today = today

    @property
    def OutputType(self) -> Any:
        """What LangChain makes its schemas from: the fields that `Analysis.to_dict()` has."""
        return pydantic_model(Analysis)

    def invoke(self, input: Input, config: RunnableConfig | None = None, **kwargs: Any) -> Analysis:
        def analyze(given: Input) -> Analysis:
            [result] = self._analyze([given])
            if isinstance(result, Exception):
                raise result
            return result

        return self._call_with_config(analyze, input, config)

    def batch(
        self,
        inputs: list[Input],
        config: RunnableConfig | list[RunnableConfig] | None = None,
        *,
        return_exceptions: bool = False,
        **kwargs: Any,
    ) -> list[Analysis]:
        """One real batch, where LangChain's default would run `invoke` in threads."""
        return self._batch_with_config(self._analyze, inputs, config, return_exceptions=return_exceptions)

    async def abatch(
        self,
        inputs: list[Input],
        config: RunnableConfig | list[RunnableConfig] | None = None,
        *,
        return_exceptions: bool = False,
        **kwargs: Any,
    ) -> list[Analysis]:
        return await run_in_executor(None, self.batch, inputs, config, return_exceptions=return_exceptions)

    def as_tool(self, *args: Any, **kwargs: Any) -> BaseTool:
        """A tool that takes a string, as LangChain can make none of a union."""
        return self.with_types(input_type=str).as_tool(*args, **kwargs)

    def _analyze(self, inputs: list[Input]) -> list[Exception | Analysis]:
        items = list(map(_message_or_error, inputs))
        messages = [item for item in items if isinstance(item, Message)]
        results = self.analyzer.analyze_many(messages, on_error="yield", today=given_day(self.today))
        return [next(results) if isinstance(item, Message) else item for item in items]


def _message_or_error(given: Input) -> Message | QAFrontError:
    try:
        return _message(given)
    except QAFrontError as error:
        return error


def _message(given: Any) -> Message:
    if isinstance(given, Message):
        return given
    if isinstance(given, Mapping) and "content" not in given:
        key = next((key for key in _QUESTION_KEYS if key in given), None)
        if key is None:
            raise QuestionError(f"a dict needs one of the keys {', '.join(_QUESTION_KEYS)}, but has {list(given)}")
        text, own_history, _ = _message(given[key])
        history = next((given[key] for key in _HISTORY_KEYS if given.get(key)), ())
        return Message(text, [*_turns(history), *own_history], given_day(given.get("today")))
    if not isinstance(given, BaseMessage | PromptValue | Mapping | list | tuple):
        return Message(given)
    turns = _turns([given] if isinstance(given, BaseMessage | Mapping) else given)
    for position in reversed(range(len(turns))):
        if turns[position]["role"] == "user":
            return Message(turns[position]["content"], turns[:position])
    raise QuestionError("none of the messages is the user's")


def _turns(messages: Any) -> list[dict[str, str]]:
    if not isinstance(messages, PromptValue | list | tuple):
        raise InputError(f"the history must be a list of messages, not {type(messages).__name__}")
    try:
        latest = messages.to_messages() if isinstance(messages, PromptValue) else messages
        converted = convert_to_messages(latest[-MOST_ENTRIES - 1 :])  # the question, and all that may be read
    except (ValueError, NotImplementedError) as error:
        raise InputError(f"LangChain cannot read this as a message: {error}") from error
    roles = (getattr(message, "role", message.type) for message in converted)
    return [
        {"role": _ROLES.get(role, role), "content": str(message.text)}
        for role, message in zip(roles, converted, strict=True)
    ]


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
