"""Bytes to text."""

import gzip
import zlib
from pathlib import Path

import charset_normalizer

from qa_front.errors import InputError


def check_encoding(encoding: str | None) -> None:
    try:
        "".encode(encoding or "utf-8")
    except LookupError as error:
        raise InputError(f"unknown encoding {encoding!r}; try utf-8, utf-16 or cp1252") from error


def read_text(path: Path, encoding: str | None = None) -> str:
    """A file's text, unzipped if it ends in .gz. Without an encoding, it is UTF-8, UTF-16 or Windows-1252."""
    try:
        data = gzip.decompress(path.read_bytes()) if path.suffix.lower() == ".gz" else path.read_bytes()
        if encoding:
            return data.decode(encoding).removeprefix("\ufeff")
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from error
    except UnicodeError as error:
        raise InputError(f"{path} does not fit --encoding {encoding}: {error}") from error
    text = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    if text is None or "\0" in str(text):
        raise InputError(
            f"{path} holds NUL bytes, or is not UTF-8, UTF-16 or Windows-1252; save it as UTF-8, or use --encoding"
        )
    return str(text)
