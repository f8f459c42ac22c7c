"""The words of HTML, Markdown and reStructuredText, with a blank line between blocks."""

import re
import warnings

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
    pieces = []
    for node in soup.descendants:
        edges = [tag.name for tag in (node.previous_sibling, node) if isinstance(tag, Tag)]
        pieces += ["\f" if name in _HTML_BLOCKS else " " * (name in _HTML_CELLS) for name in edges]
        if type(node) is NavigableString:  # its subclasses are comments, scripts and styles
            pieces.append(node)
    return "\n\n".join(" ".join(words) for words in map(str.split, "".join(pieces).split("\f")) if words)


def of_markdown(markdown: str) -> str:
    blocks = []
    for block in MarkdownIt().parse(markdown):
        if block.type == "inline":
            words = "".join(map(_inline_text, block.children or ()))
            blocks += words.splitlines() if words.startswith("|") else [words.replace("\n", " ")]  # a table's rows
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
