"""What counts as a question at all."""

from qa_front.errors import QuestionError

MAX_CHARACTERS = 10_000


def checked(question: object) -> str | QuestionError:
    """The question, or what is wrong with it."""
    if not isinstance(question, str):
        return QuestionError(f"a question must be a string, not {type(question).__name__}")
    if len(question) > MAX_CHARACTERS:
        return QuestionError(f"the question has {len(question):,} characters; the limit is {MAX_CHARACTERS:,}")
    if not question.strip():
        return QuestionError("the question is empty")
    return question
