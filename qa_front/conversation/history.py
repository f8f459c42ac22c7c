"""Which turns of a history are read, and what is wrong with one that cannot be."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from qa_front.errors import InputError

MOST_TURNS = 20  # of the user and the assistant together
MOST_ENTRIES = 200  # that are looked at to find those, as an agent's tool calls can far outnumber them
LONGEST_QUESTION = 1000  # characters, of an earlier turn of the user's
LONGEST_ANSWER = 500
_ANSWER_PARSED = 200  # an answer names its subject at the start
_MOST_CONTENT_PARTS = 50
_IS_USER = {"user": True, "human": True, "assistant": False, "ai": False, "model": False, "bot": False}
_UNREAD_ROLES = ("system", "developer", "tool", "function")


class Said(NamedTuple):
    by_user: bool
    text: str
    is_part: bool = False  # of the message itself

    @property
    def to_parse(self) -> str:
        return self.text if self.by_user else self.cut(_ANSWER_PARSED).text

    def cut(self, length: int) -> "Said":
        """Between words, where there are any."""
        if len(self.text) <= length:
            return self
        return self._replace(text=self.text[: length + 1].rsplit(None, 1)[0][:length])


class History(NamedTuple):
    """The turns that are read, oldest first."""

    turns: tuple[Said, ...] = ()
    places: tuple[int, ...] = ()  # of each, in the history as it was given

    def then(self, parts: Sequence[str]) -> "History":
        """With the earlier parts of the message itself, which have no place in the history."""
        turns = [Said(True, part, is_part=True).cut(LONGEST_QUESTION) for part in parts]
        return self._replace(turns=(*self.turns, *turns))


_NO_HISTORY = History()


def read_history(history: object, question: str) -> History:
    if history is None or (isinstance(history, tuple) and not history):
        return _NO_HISTORY
    if isinstance(history, str | bytes) or not isinstance(history, Sequence):
        raise InputError(f"history must be a list of the earlier turns, not {type(history).__name__}")
    found: list[tuple[Said, int]] = []
    is_latest = True
    for place in reversed(range(len(history))[-MOST_ENTRIES:]):
        by_user, text, _ = _turn(history[place], place)
        if not text:
            continue
        # Chat programs often add the question to their list before they pass it on.
        if not (is_latest and by_user and text == question.strip()):
            found.append((Said(by_user, text).cut(LONGEST_QUESTION if by_user else LONGEST_ANSWER), place))
        is_latest = False
        if len(found) == MOST_TURNS:
            break
    return History(*zip(*reversed(found), strict=True))


def _turn(turn: object, place: int) -> Said:
    """Its text is empty where there is nothing to read."""
    if isinstance(turn, str):
        return Said(True, turn.strip())
    if not isinstance(turn, Mapping):
        raise InputError(f"history[{place}] must be a string or have a role and a content, not {type(turn).__name__}")
    role = turn.get("role")
    if not isinstance(role, str) or role.lower() not in (*_IS_USER, *_UNREAD_ROLES):
        found = "has no role" if role is None else f"has the role {role!r:.40}"
        raise InputError(f"history[{place}] {found}; the roles are user, assistant, {', '.join(_UNREAD_ROLES)}")
    if role.lower() in _UNREAD_ROLES:
        return Said(False, "")
    if "content" not in turn and "tool_calls" not in turn and "function_call" not in turn:
        raise InputError(f"history[{place}] has no content")
    return Said(_IS_USER[role.lower()], _text(turn.get("content"), place).strip())


def _text(content: object, place: int) -> str:
    if content is None or isinstance(content, str):
        return content or ""
    if isinstance(content, list | tuple):
        parts = content[:_MOST_CONTENT_PARTS]
        texts = [part.get("text") or "" if isinstance(part, Mapping) else part for part in parts]  # an image has none
        if all(isinstance(text, str) for text in texts):
            return "\n".join(filter(None, texts))
    raise InputError(f"the content of history[{place}] must be a string, a list of text parts or null")
