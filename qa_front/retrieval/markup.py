"""The words of HTML, Markdown and reStructuredText, with a blank line between blocks."""

import re
import warnings
from itertools import takewhile

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from bs4.element import NavigableString
from markdown_it import MarkdownIt
from markdown_it.token import Token

_HTML_BLOCKS = (
    *("p", "div", "tr", "li", "dt", "dd", "br", "hr", "pre", "summary", "caption", "figcaption", "blockquote", "title"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "aside", "header", "footer", "table", "ul", "ol"),
)
_HTML_CELLS = ("td", "th")
# Docutils is not used, as it drops the text inside every directive and role that only Sphinx knows.
_RST_MARKUP = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"^ *[-=~^\"'`#*+:._]{3}[-=~^\"'`#*+:._ ]*$|^ *\+[-=+]+\+$", ""),  # underlines, and the rules of tables
        (r"^ *\.\. [\w:| -]+?::(?: +|$)(.*)(?:\n +:[\w-]+:(?: .*)?$)*", r"\n\1"),  # a directive, with its options
        (r"^ *\.\. \[[^\]\n]+\] ", "\n"),  # a footnote
        (r"^( *)\.\. .*(?:\n\1 +\S.*)*", ""),  # comments and link targets
        (r"^ *\| (.*)\|$", lambda row: f"\n{row[1].replace(' |', ' ')}\n"),
        (r"^ *:([^:`\n]+): ", r"\n\1: "),  # a field
        (r"``([^`]+)``|(?::[\w:-]{1,40}:)?`~?([^`<]+)(?:<[^`>]*>)?`_{0,2}", lambda span: span[1] or span[2].rstrip()),
        (r"(?<![\w*])(\*\*?)(?=[\w$£€])([^*\n]+)(?<=\S)\1(?![\w*])", r"\2"),
        (r"::$", ":"),
    )
]


def of_html(html: str) -> str:
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):  # about XHTML
        soup = BeautifulSoup(html, "html.parser")
    for menu in soup.find_all("nav"):
        menu.extract()
    for code in soup.find_all("pre"):
        code.string = code.get_text().replace("\n", "\f")
    for table in soup.find_all("table"):
        _rows_as_sentences(table)
    return _text_in(soup)


def _text_in(element: Tag) -> str:
    pieces = []
    for node in element.descendants:
        edges = [tag.name for tag in (node.previous_sibling, node) if isinstance(tag, Tag)]
        pieces += ["\f" if name in _HTML_BLOCKS else " " * (name in _HTML_CELLS) for name in edges]
        if type(node) is NavigableString:  # its subclasses are comments, scripts and styles
            pieces.append(node)
    return "\n\n".join(" ".join(words) for words in map(str.split, "".join(pieces).split("\f")) if words)


def _rows_as_sentences(table: Tag) -> None:
    """Gives each cell its heading, as a row is searched alone: "Exit status: 0; Meaning: Success."."""
    if table.find("table") or not (rows := table.find_all("tr")):
        return
    header, *body = (row.find_all(_HTML_CELLS, recursive=False) for row in rows)
    is_grid = body and all(len(cells) == len(header) for cells in body) and not table.select("[rowspan], tr tr")
    if not is_grid or any(cell.name != "th" for cell in header):
        return
    headings = list(map(_cell_text, header))
    for row, cells in zip(rows[1:], body, strict=True):
        pairs = zip(headings, map(_cell_text, cells), strict=True)
        parts = [f"{heading}: {text}" if heading else text for heading, text in pairs if text]
        row.string = "; ".join([part.removesuffix(".") for part in parts[:-1]] + parts[-1:])
    rows[0].clear()


def _cell_text(cell: Tag) -> str:
    return " ".join(_text_in(cell).split())


def of_markdown(markdown: str) -> str:
    blocks = []
    parser = MarkdownIt().enable("table")
    tokens = iter(parser.parse(markdown))
    for block in tokens:
        if block.type == "table_open":
            table = [block, *takewhile(lambda token: token.type != "table_close", tokens)]
            blocks.append(of_html(parser.renderer.render(table, parser.options, {})))
        elif block.type == "inline":
            words = "".join(map(_inline_text, block.children or ()))
            blocks += words.splitlines() if words.startswith("|") else [words.replace("\n", " ")]  # rows with no header
        elif block.type in ("fence", "code_block"):
            blocks += block.content.splitlines()
        elif block.type == "html_block":
            blocks.append(of_html(block.content))
    return "\n\n".join(blocks)


def _inline_text(part: Token) -> str:
    if part.type == "html_inline":
        return " " if part.content.strip("</> ").lower() in _HTML_BLOCKS + _HTML_CELLS else ""
    return "\n" if "break" in part.type else part.content


def of_rst(text: str) -> str:
    text = text.replace("\r\n", "\n")
    for markup, replacement in _RST_MARKUP:
        text = markup.sub(replacement, text)
    return text
