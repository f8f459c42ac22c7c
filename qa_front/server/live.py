"""An analyzer that follows edits to its rule files."""

import threading
import time
from collections.abc import Sequence

from qa_front.analyzer import Analyzer
from qa_front.classification import model as models
from qa_front.errors import QAFrontError
from qa_front.rules.source import Source, StrPath, built_in_sources, user_sources

_CHECK_EVERY = 0.5  # seconds


class LiveAnalyzer:
    def __init__(self, rules: Sequence[StrPath], model: StrPath | None, encoder: bool) -> None:
        self._rules = rules
        self._model = None if model is None else models.load(model)
        self._encoder = encoder
        self._lock = threading.Lock()
        self._checked = time.monotonic()
        self._texts: list[Source] = []
        self.error: str | None = None  # of the latest edit, while the last good rules stay in force
        self._reload()

    def current(self, *, fresh: bool = False) -> Analyzer:
        if fresh or time.monotonic() - self._checked > _CHECK_EVERY:
            with self._lock:
                self._checked = time.monotonic()
                try:
                    self._reload()
                except QAFrontError as error:
                    self.error = str(error)
        return self._analyzer

    def _reload(self) -> None:
        # By content: a modification time can miss a second edit within the same tick.
        earlier, self._texts = self._texts, []
        own = user_sources(self._rules)
        self._texts = built_in_sources() + own
        if self._texts != earlier:
            self._analyzer = Analyzer.from_parts(own, self._model, encoder=self._encoder)
            self.error = None
