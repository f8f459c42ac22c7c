"""One spelling for the many ways in which a text is typed."""

import hashlib
import re
import unicodedata

import regex

PLAIN_MARKS = (
    dict.fromkeys("‘’‚‛´ʼ′", "'")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‐‑", "-")
    | dict.fromkeys("❓❔⁇⁈⁉؟", "?")
    | dict.fromkeys("。…", ".")
    | {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width ASCII
)
_TO_PLAIN = str.maketrans(PLAIN_MARKS)
_INVISIBLE = regex.compile(r"[\p{Cf}\p{Variation_Selector}\u20e3]")
_NOT_TEXT = regex.compile(r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\p{Cc}\p{Cs}]")
_PRETOKENISED = re.compile(
    r" (?:(?=(?:'(?:s|re|ve|ll|d|m|t)|n't)\b|[,;:?!.)]+(?: |$))|(?<=\d )(?=%)|(?<=\( )|(?<=\$ )(?=\d))", re.IGNORECASE
)
_DOUBLED_QUOTES = re.compile(r"`` ?| ?''")


def normalize(text: str) -> str:
    """NFC text on one line, with plain punctuation, single spaces, no emoji, and UIUC's token spacing undone."""
    if not (text.isascii() and text.isprintable()):
        text = _NOT_TEXT.sub(" ", _INVISIBLE.sub("", text).translate(_TO_PLAIN))
        text = unicodedata.normalize("NFC", text)
    text = " ".join(text.split())
    if "`" in text or "''" in text:
        text = _DOUBLED_QUOTES.sub('"', text).replace("`", "'")
    return _PRETOKENISED.sub("", text)


def digest(question: str) -> int:
    """A number that copies of a question share, whatever their case, spacing and punctuation."""
    return int(hashlib.sha256(re.sub(r"\W", "", normalize(question).lower()).encode()).hexdigest()[:12], 16)
