"""An analyzer that follows edits to its rule files."""

import threading
import time
from collections.abc import Sequence
from pathlib import Path

from qa_front.analyzer import Analyzer
from qa_front.classification import model as models
from qa_front.errors import QAFrontError
from qa_front.rules.source import Source, StrPath, built_in_sources, user_sources

# In seconds. The first two add up to the half second in which the manual says that an edit takes effect.
_CHECK_EVERY = 0.25
_SAVE_TAKES = 0.25
# A save in place empties the file first, and on a network drive the text can be long in coming.
_EMPTY_SAVE_TAKES = 2.0


class LiveAnalyzer:
    def __init__(self, rules: Sequence[StrPath], model: StrPath | None, encoder: bool) -> None:
        self._rules = rules
        self._model = None if model is None else models.load(model)
        self._encoder = encoder
        self._lock = threading.Lock()
        self._checked = time.monotonic()
        self._sources = self._read()
        self._analyzer = self._build(self._sources)
        self.error: str | None = None  # of the latest edit, while the last good rules stay in force

    def current(self, *, fresh: bool = False) -> Analyzer:
        """With `fresh`, looks at the files now, and waits for a save that is under way."""
        if fresh or time.monotonic() - self._checked > _CHECK_EVERY:
            wait = self._check()
            if fresh and wait:
                time.sleep(wait)
                self._check()
        return self._analyzer

    def _check(self) -> float:
        """Takes up a finished edit. Of an unfinished one, gives the seconds to wait."""
        with self._lock:
            self._checked = time.monotonic()
            try:
                sources = self._read()
            except QAFrontError as error:
                self._sources, self.error = [], str(error)
                return 0
            # By content: a modification time can miss a second edit within the same tick.
            if sources == self._sources:
                return 0
            if wait := self._time_to_settle(sources):
                return wait
            try:
                analyzer, problem = self._build(sources), None
                if self._read() != sources:  # a save began after all
                    return _SAVE_TAKES
            except QAFrontError as error:
                analyzer, problem = self._analyzer, str(error)
            self._sources, self._analyzer, self.error = sources, analyzer, problem
            return 0

    def _time_to_settle(self, sources: Sequence[Source]) -> float:
        # A folder counts too: some editors move the old file away before they write the new one.
        needed = {Path(named).expanduser(): _SAVE_TAKES for named in self._rules}
        needed |= {Path(source.name): _SAVE_TAKES if source.text else _EMPTY_SAVE_TAKES for source in sources}
        try:
            return max(0, *(seconds - abs(time.time() - path.stat().st_mtime) for path, seconds in needed.items()))
        except OSError:
            return _SAVE_TAKES

    def _read(self) -> list[Source]:
        return built_in_sources() + user_sources(self._rules)

    def _build(self, sources: Sequence[Source]) -> Analyzer:
        own = [source for source in sources if not source.built_in]
        return Analyzer.from_parts(own, self._model, encoder=self._encoder)
