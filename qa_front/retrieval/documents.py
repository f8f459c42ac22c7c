"""Passages from a folder of text and Markdown files, or from JSON Lines."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from qa_front.errors import InputError
from qa_front.files.decoding import read_text
from qa_front.files.notices import left_out
from qa_front.files.questions import read_questions
from qa_front.files.tables import column_key
from qa_front.parse.pipeline import passage_parser

_MARKDOWN = (".md", ".markdown")
_TEXT = (".txt", ".text", *_MARKDOWN)
_HTML_BLOCKS = ("p", "div", "tr", "li", "dt", "dd", "br", "summary", "caption", "h1", "h2", "h3", "h4", "h5", "h6")
# A blank line, a list item, or a line that is too short to have been wrapped and is followed by a capital.
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n|\n\s*[-*•] +|(?<=\S)\n(?=[A-Z])(?<![^\n]{40}\n)")


def read_passages(path: Path) -> list[tuple[str | int, str]]:
    if path.is_dir():
        return _folder(path)
    if path.suffix.lower() in _TEXT:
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
        if name.suffix.lower() in _TEXT and (path / name).is_file():
            with suppress(InputError):
                passages.append((name.as_posix(), _text_of(path / name)))
                continue
        unread.append(name.as_posix())
    left_out(path, "files that are not readable text or Markdown", unread)
    if not passages:
        raise InputError(f"{path} holds no text or Markdown file")
    return passages


def _text_of(file: Path) -> str:
    text = read_text(file)
    if file.suffix.lower() not in _MARKDOWN:
        return text
    blocks = []
    for block in MarkdownIt().parse(text):
        if block.type == "inline":
            parts = (part for part in block.children or () if part.type != "html_inline")
            words = "".join("\n" if "break" in part.type else part.content for part in parts)
            blocks += words.splitlines() if words.startswith("|") else [words.replace("\n", " ")]  # a table's rows
        elif block.type in ("fence", "code_block"):
            blocks += block.content.splitlines()
        elif block.type == "html_block":
            blocks += _html_blocks(block.content)
    return "\n\n".join(blocks)


def _html_blocks(html: str) -> list[str]:
    soup = BeautifulSoup(html, "html.parser")
    for cell in soup.find_all(("td", "th")):
        cell.insert_after(" ")
    for tag in soup.find_all(_HTML_BLOCKS):
        tag.insert_before("\f")
        tag.insert_after("\f")
    return [" ".join(words) for words in map(str.split, soup.get_text().split("\f")) if words]


def _rows_of(path: Path) -> Iterator[tuple[str | int, str]]:
    table = read_questions(path, column="text")
    id_column = next((name for name in table.columns if column_key(name) == "id"), "")
    for row in table.rows:
        if row.error or not isinstance(row.question, str) or row.others.get(id_column) is None:
            raise InputError(f"{path}:{row.line}: {row.error or 'a passage needs an id, and text'}")
        yield row.others[id_column], row.question
