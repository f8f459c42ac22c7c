"""Names what is left out of a user's file. By default, Python shows these warnings on standard error."""

import logging
from collections.abc import Sequence

_MOST_NAMED = 10  # keeps a notice to a line or two


def left_out(source: object, what: str, names: Sequence[object]) -> None:
    if names:
        more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
        named = ", ".join(map(repr, names[:_MOST_NAMED]))
        logging.getLogger("qa_front").warning("%s: left out %s: %s%s", source, what, named, more)
