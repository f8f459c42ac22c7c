"""Passages from a folder of documents, or from JSON Lines."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from qa_front.errors import InputError
from qa_front.files.decoding import kind_of, read_text
from qa_front.files.notices import left_out
from qa_front.files.questions import read_questions
from qa_front.files.tables import column_key
from qa_front.parse.pipeline import passage_parser
from qa_front.retrieval import markup

_READERS: dict[str, Callable[[str], str]] = {
    **dict.fromkeys((".txt", ".text"), str),
    **dict.fromkeys((".md", ".markdown"), markup.of_markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), markup.of_html),
    **dict.fromkeys((".rst", ".rest"), markup.of_rst),
}
_KINDS = "text, Markdown, HTML or reStructuredText"
# A blank line, a list item, or a line that is too short to have been wrapped and is followed by a capital.
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n|\n\s*[-*•] +|(?<=\S)\n(?=[A-Z])(?<![^\n]{40}\n)")


def read_passages(path: Path) -> list[tuple[str | int, str]]:
    if path.is_dir():
        return _folder(path)
    if kind_of(path) in _READERS:
        return [(path.name, _text_of(path))]
    return list(_rows_of(path))


def sentences_of(text: str) -> list[str]:
    paragraphs = (" ".join(paragraph.split()) for paragraph in _PARAGRAPH_BREAK.split(text.replace("\r\n", "\n")))
    return [sentence for paragraph in paragraphs if paragraph for sentence in passage_parser().split(paragraph)]


def _folder(path: Path) -> list[tuple[str | int, str]]:
    names = (file.relative_to(path) for file in sorted(path.rglob("*")) if not file.is_dir())
    passages: list[tuple[str | int, str]] = []
    unread = []
    for name in (name for name in names if not any(part[0] == "." for part in name.parts)):
        if kind_of(name) in _READERS and (path / name).is_file():
            with suppress(InputError):
                passages.append((name.as_posix(), _text_of(path / name)))
                continue
        unread.append(name.as_posix())
    left_out(path, f"files that are not readable {_KINDS}", unread)
    if not passages:
        raise InputError(f"{path} holds no {_KINDS} file")
    return passages


def _text_of(file: Path) -> str:
    return _READERS[kind_of(file)](read_text(file))


def _rows_of(path: Path) -> Iterator[tuple[str | int, str]]:
    table = read_questions(path, column="text")
    id_column = next((name for name in table.columns if column_key(name) == "id"), "")
    for row in table.rows:
        if row.error or not isinstance(row.question, str) or row.others.get(id_column) is None:
            raise InputError(f"{path}:{row.line}: {row.error or 'a passage needs an id, and text'}")
        yield row.others[id_column], row.question
