"""Keeps a user's text from acting on a terminal or a spreadsheet."""

import re

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_FORMULA = re.compile(r"(?![-+]?[\d.]*$)(?:\s*[-=+@＝＋－＠]|[\t\r])")


def printable(text: object) -> str:
    """Text that cannot move a terminal's cursor, recolour it or start a new line."""
    return _CONTROLS.sub(lambda match: " " if match[0].isspace() else "\ufffd", str(text))


def spreadsheet_safe(text: str) -> str:
    """With an apostrophe before what a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text
