"""Runs each page of the manual from top to bottom: its files, its Python, and its `console` blocks."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n)?```(\w*)\n(.*?)```", re.DOTALL)


def loosely(output):
    """Decimals differ in their last digit between processors."""
    return re.sub(r"\d\.\d+", "0.0", output).split()


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if re.search("```(python|console)", page.read_text("utf-8"))],
    ids=lambda page: page.name,
)
def test_examples_do_what_the_page_says(page, cli):
    names = {}
    for file, language, text in BLOCK.findall(page.read_text("utf-8")):
        if file:
            Path(file).parent.mkdir(exist_ok=True)
            Path(file).write_text(text, "utf-8")
        elif language == "python":
            exec(text, names)
        elif language == "console":
            for step in re.split(r"^\$ qa-front ", text, flags=re.MULTILINE)[1:]:
                command, _, shown = step.partition("\n")
                result = cli(*shlex.split(command))
                assert loosely(result.out + result.err) == loosely(shown), command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
