"""Bytes to text."""

from pathlib import Path

import charset_normalizer

from qa_front.errors import InputError


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def decode(data: bytes, name: object) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252."""
    # However odd the text looks, it is one of the three: only an encoding that fails to decode is ruled out.
    found = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    if found is None:
        raise InputError(f"{name} is not UTF-8, UTF-16 or Windows-1252 text")
    return str(found)
