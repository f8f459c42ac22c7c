"""One regex for the built-in patterns, which spares most messages a search for each of them."""

from collections.abc import Sequence
from typing import Any

import regex

from qa_front.rules.matching import TIME_LIMIT, CompiledPattern

# A regex that opens with ^ or \A, and has no | outside its groups, no back reference and no flag.
_ANCHORED = regex.compile(
    r"(?:\^|\\A)(?![?*{])(?P<atom>\\[^\dg]|\[\^?(?:\\.|[^][\\])+]|\((?!\?\w)(?:(?&atom)|\|)*+\)|[^|()[\\])*+"
)


class PatternScreen:
    def __init__(self, patterns: Sequence[CompiledPattern]) -> None:
        screened = {p: p.regex for p in patterns if p.built_in and p.regex and _ANCHORED.fullmatch(p.regex.pattern)}
        self._all, self._others = patterns, [pattern for pattern in patterns if pattern not in screened]
        lists: dict[str, Any] = {name: words for one in screened.values() for name, words in one.named_lists.items()}
        alternatives = (f"(?{'' if p.rule.case_sensitive else 'i'}:{one.pattern})" for p, one in screened.items())
        self._any = regex.compile("|".join(alternatives), **lists)

    def candidates(self, body: str) -> Sequence[CompiledPattern]:
        """The patterns that may match. On a single line, the screened ones can match only at the start."""
        try:
            may_match = "\n" in body or body.isupper() or self._any.match(body, timeout=TIME_LIMIT)
        except TimeoutError:
            return self._all  # so that the pattern to blame is named
        return self._all if may_match else self._others
