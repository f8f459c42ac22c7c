"""Remembers what has been worked out for each word."""

from collections.abc import Callable
from typing import TypeVar

_MOST_WORDS = 20_000
_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class _Memo(dict[_Key, _Value]):
    def __init__(self, function: Callable[[_Key], _Value]) -> None:
        self._function = function

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= _MOST_WORDS:
            self.clear()  # needs no lock, unlike dropping only the oldest
        value = self[key] = self._function(key)
        return value


def memoized(function: Callable[[_Key], _Value]) -> Callable[[_Key], _Value]:
    """For what is asked of every word. `lru_cache` reorders its entries on each hit, which misses the CPU's cache."""
    return _Memo(function).__getitem__
