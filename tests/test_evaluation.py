import csv
import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from report_pages import MARKUP, needs_browser, opened, tab_to

FLAT_MODEL = Path(__file__).parent / "fixtures" / "model_v1"
HALF_RIGHT = """\
    question,label
    When did Tesla die?,NUM:date
    Who wrote Hamlet?,HUM:ind
    When was Rome founded?,-
    Who painted the Mona Lisa?,-
    """


def figures(output):
    return dict(re.findall(r"^(.*[Aa]ccuracy) +([\d.]+%.*)", output, re.MULTILINE))


def test_the_headline_covers_every_row_and_says_so(cli, write):
    result = cli("evaluate", write("test.csv", HALF_RIGHT + "Why is it?,\n"))
    assert figures(result.out) == {
        "Accuracy": "50.0%  (all 4 questions; 95% interval 15.0% to 85.0%)",
        "Coarse accuracy": "100.0%  (the 2 with a label; 95% interval 34.2% to 100.0%)",
        "Fine accuracy": "100.0%  (the 2 with a label; 95% interval 34.2% to 100.0%)",
        "Untyped accuracy": "0.0%  (the 2 labelled -)",
    }
    assert "4 (and 1 left out)" in result.out
    assert result.status == 1


@pytest.mark.parametrize(
    ("rows", "options", "names"),
    [
        ("where is my parcel,status", ["--model", FLAT_MODEL], ["Accuracy"]),
        ("Is it raining?,-", [], ["Accuracy"]),
        ("When did Tesla die?,NUM:date", [], ["Fine accuracy", "Coarse accuracy"]),
    ],
)
def test_no_accuracy_is_printed_twice(cli, write, rows, options, names):
    assert list(figures(cli("evaluate", write("test.csv", f"question,label\n{rows}\n"), *options).out)) == names


@pytest.mark.parametrize(("least", "status"), [(0.5, 0), (0.51, 1), (90, 2), ("nan", 2)])
def test_min_accuracy_sets_the_status(cli, write, least, status):
    result = cli("evaluate", write("test.csv", HALF_RIGHT), "--min-accuracy", least)
    assert result.status == status
    assert ("--min-accuracy" in result.err) == bool(status)


def test_json_names_the_model_and_rules_and_takes_any_label_column(cli, write):
    test = write("test.csv", "text,label,Intent\nwhere is my parcel,other,status\n")
    options = "--model", FLAT_MODEL, "--rules", write("mine.yaml", "\n"), "--label-column", "intent"
    result = json.loads(cli("evaluate", test, *options, "--format", "json").out)
    assert (result["accuracy"], result["left_out"]) == (1, 0)
    assert (result["provenance"]["model"], result["provenance"]["rules"][-1]) == (str(FLAT_MODEL), "mine.yaml")


@needs_browser
def test_the_page_leads_from_a_class_or_a_cell_to_its_errors(cli):
    rows = [("When did Tesla die?", "NUM:date"), ("Who wrote Hamlet?", "HUM:ind"), ("Who sang it?", "NUM:date")]
    rows += [(f"When was {MARKUP} {'w' * 300} made?", f'"><b>{"x" * 80}'), ("Why is it?", "")]
    rows += [(f"When did war {number} end?", f"LOC:zone{number:02}") for number in range(30)]
    with Path("test.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("question", "label"), *rows])
    cli("evaluate", "test.csv", "--report", "report.html")
    with opened("report.html") as page:
        expect(page.locator(".tile").first).to_contain_text("all 34 questions")
        expect(page.locator("#provenance")).to_contain_text("the shipped model")
        expect(page.locator("#left-out")).to_contain_text("test.csv:6: the label is empty")
        scores = [float(text[:-1]) for text in page.locator(".row [title=F1]").all_text_contents()]
        assert scores == sorted(scores) != scores[::-1]

        tab_to(page, page.locator(".row summary").first)
        page.keyboard.press("Enter")
        expect(page.locator(".message:visible")).to_have_text(rows[3][0])

        tab_to(page, page.get_by_label("1 of NUM:date taken for HUM:ind"))
        assert page.locator(".scroll").evaluate("box => box.scrollTop") > 0
        page.locator(".scroll").evaluate("box => { box.scrollTo(9999, 9999); box.scrollIntoView() }")
        expect(page.locator("#matrix thead th").last).to_be_in_viewport()
        expect(page.locator("#matrix tbody th").last).to_be_in_viewport()
        page.keyboard.press("Enter")
        expect(page.locator(":target .message")).to_have_text("Who sang it?")
        expect(page.locator(":target .message")).to_be_in_viewport()
