"""The question-processing front end of a question-answering system: what kind of answer is wanted, and hints."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from qa_front.errors import InputError, ModelError, QAFrontError, QuestionError, RuleError

if TYPE_CHECKING:
    from qa_front.analysis import Alternative, Analysis, Constraint, Hints, Message
    from qa_front.analyzer import Analyzer, analyze
    from qa_front.explanation import Explanation
    from qa_front.retrieval import Hit, Retriever
    from qa_front.retrieval.bm25 import BM25Retriever

# onnxruntime reads this once, as it loads. Without it, it stores a device id in the home folder and reports its use.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = [
    "Alternative",
    "Analysis",
    "Analyzer",
    "BM25Retriever",
    "Constraint",
    "Explanation",
    "Hints",
    "Hit",
    "InputError",
    "Message",
    "ModelError",
    "QAFrontError",
    "QuestionError",
    "Retriever",
    "RuleError",
    "analyze",
]


def __getattr__(name: str) -> object:
    # Loaded on first use: `qa-front --help` imports this package, and so does every spaCy pipeline, by entry point.
    for module in ("analysis", "retrieval", "analyzer", "retrieval.bm25") if name in __all__ else ():
        if found := getattr(import_module(f"qa_front.{module}"), name, None):
            globals()[name] = found
            return found
    raise AttributeError(f"module 'qa_front' has no attribute {name!r}")
