"""Where the shipped models and the built-in rules are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

DATA = _PACKAGE / "data"
# A wheel carries its own copy; a checkout reads the top-level folder, so that edits there are live.
RULES = _PACKAGE / "builtin_rules" if (_PACKAGE / "builtin_rules").is_dir() else _PACKAGE.parent / "rules"
