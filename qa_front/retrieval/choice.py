"""Which span of a sentence to answer with, if any."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from qa_front.analysis import UNTYPED_FORMS, Analysis
from qa_front.hints.answer_match import NEUTRAL
from qa_front.retrieval.evidence import ParsedSentence
from qa_front.retrieval.spans import Span
from qa_front.retrieval.terms import weak_words

_CONVINCING = 0.3  # an expected F1. On the SQuAD tuning set, 4% of spans are below it, and the sentence costs 0.3 F1
_SHORTEST_EXPLANATION = 3  # words


def answer_in(
    sentence: ParsedSentence, spans: Sequence[Span], probabilities: NDArray[np.float64], analysis: Analysis | None
) -> str | None:
    """The span that can expect to overlap most with the true answer; None where it does not convince."""
    starts, ends = np.array([span[:2] for span in spans]).T
    shared = (np.minimum.outer(ends, ends) - np.maximum.outer(starts, starts)).clip(min=0)
    expected_f1 = 2 * shared / np.add.outer(ends - starts, ends - starts) @ probabilities
    span = spans[expected_f1.argmax()]
    is_fragment = (
        weak_words().issuperset(sentence.lower[span.start : span.end]) and sentence.parse.tags[span.head] != "CD"
    )
    text = sentence.text_of(span)
    if not any(map(str.isalnum, text)):
        return None
    if expected_f1.max() < _CONVINCING or is_fragment or (analysis and not _can_answer(analysis, text)):
        return None
    return text


def _can_answer(analysis: Analysis, text: str) -> bool:
    hints = analysis.hints
    if analysis.form in UNTYPED_FORMS:  # a yes or no rests on the whole sentence, and so does help with a problem
        return False
    if hints.strategy in ("procedure", "explanation") and analysis.coarse == "DESC":
        return len(text.split()) >= _SHORTEST_EXPLANATION
    if hints.strategy in ("number", "date"):
        return any(map(str.isdigit, text)) or hints.matches(text) > NEUTRAL
    return True
