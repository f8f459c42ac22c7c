"""Every error that qa_front raises on purpose. Each message gives the cause and, where there is one, the fix."""

from collections.abc import Iterator
from contextlib import contextmanager


class QAFrontError(Exception):
    """Base of all our errors."""


class QuestionError(QAFrontError, ValueError):
    """A question that is empty, too long or not text."""


class InputError(QAFrontError):
    """A file or an option that cannot be used."""


class RuleError(QAFrontError):
    """A rule that cannot be loaded, or that ran out of time."""


class ModelError(QAFrontError):
    """A model that is missing, damaged or of a newer format."""


class MissingExtraError(QAFrontError, ImportError):
    """An optional dependency that is not installed."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{error.name} is not installed; in the checkout, run: pip install '.[{extra}]'"
        ) from error
