"""Bytes to text."""

import codecs
import gzip
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from qa_front.errors import InputError

# A file is decoded whole. This is about four million questions, and a pipe has no limit.
MAX_BYTES = 250_000_000
HOLDS_NUL = "holds a NUL byte; remove it, or if the text is UTF-16, name that with --encoding"
_CHUNK_BYTES = 1 << 20
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def check_encoding(encoding: str | None) -> None:
    try:
        "".encode(encoding or "utf-8")
    except LookupError as error:
        raise InputError(f"unknown encoding {encoding!r}; try utf-8, utf-16 or cp1252") from error


def read_text(path: Path, encoding: str | None = None) -> str:
    """A file's text, unzipped if it ends in .gz.

    Without an encoding, a byte-order mark decides. Without one of those, it is UTF-8 if it can be, or Windows-1252.
    """
    from bs4 import UnicodeDammit

    data = _read_bytes(path)
    if data in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE):  # UnicodeDammit takes no text for a failure
        return ""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff")
        except UnicodeError as error:
            raise InputError(f"{path} does not fit --encoding {encoding}: {error}") from error
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup
    if (
        text is None
        or not str(decoded.original_encoding).startswith(("utf-", "cp1252"))
        or decoded.contains_replacement_characters
    ):
        raise InputError(f"{path} is not UTF-8, UTF-16 or Windows-1252; save it as UTF-8, or use --encoding")
    if "\0" in text:
        line = next(number for number, line in enumerate(lines_of(text), start=1) if "\0" in line)
        raise InputError(f"{path}: line {line} {HOLDS_NUL}")
    return text


def kind_of(path: Path) -> str:
    """The suffix that tells the format, which comes before any .gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def lines_of(text: str) -> Iterator[str]:
    """Each line with its own ending, and no copy of the whole."""
    return (match[0] for match in _LINE.finditer(text))


def _read_bytes(path: Path) -> bytes:
    data = bytearray()
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                data += chunk
                if len(data) > MAX_BYTES:
                    raise InputError(
                        f"{path} holds more than {MAX_BYTES // 10**6} MB, the limit for a file; split it, or pipe it in"
                    )
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from error
    return bytes(data)
