import csv
import json
import tracemalloc
import unicodedata
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect
from report_pages import MARKUP, needs_browser, opened, tab_to
from sklearn.metrics import normalized_mutual_info_score
from sklearn.preprocessing import normalize

from qa_front.files.labelled import read_examples
from qa_front.summary import clustering, log, picking

TOPICS = {
    "parcel": ["where is my {}", "my {} has not arrived", "when will the {} be delivered", "can I track my {}"],
    "password": ["how do I reset my {}", "I forgot my {}", "my {} does not work at login", "can I change my {}"],
    "refund": ["how do I get a {}", "I want a {} of my money", "how long does a {} take", "is there a {} policy"],
}
MESSAGES = [
    f"{greeting}{wording.format(word)}"
    for word, wordings in TOPICS.items()
    for wording in wordings
    for greeting in ("", "hi, ", "sorry, but ")
]
AWKWARD = ["=1+1 is that a formula?", 'Où est "mon colis",\nplease?', MARKUP + "w" * 300, "what is \x1b[31m red \ud800"]


@pytest.fixture
def saved(write):
    return lambda messages: write("log.jsonl", "".join(json.dumps({"text": text}) + "\n" for text in messages))


@pytest.fixture
def summarize(cli, saved):
    return lambda messages, *options: json.loads(cli("summarize", saved(messages), "--format", "json", *options).out)


def test_shares_count_every_row(summarize, analyzer):
    messages = [*MESSAGES, *["What city is the capital of Peru?"] * 4]
    result, analyses = summarize(messages), list(analyzer.analyze_many(messages))
    for key, values in {
        "labels": [analysis.label or "-" for analysis in analyses],
        "forms": [analysis.form for analysis in analyses],
        "strategies": [analysis.hints.strategy for analysis in analyses],
    }.items():
        assert [(row["name"], row["messages"]) for row in result[key]] == Counter(values).most_common()
    assert {"name": "city", "messages": 4, "share": 0.1} in result["focus_words"]


def test_topics_are_found_named_and_sized(summarize):
    result = summarize([*MESSAGES, "Where is my parcel?"])
    assert [topic["messages"] for topic in result["topics"]] == [13, 12, 12]
    assert result["topics"][0]["lines"] == [*range(1, 13), 37]
    assert {topic["words"][0] for topic in result["topics"]} == set(TOPICS)
    assert all(topic["words"][0] in text for topic in result["topics"] for text in topic["typical"])
    assert len(summarize(MESSAGES, "--topics", 6)["topics"]) == 6


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_telling_words_may_be_phrases_however_they_are_typed(summarize, form):
    assert summarize([unicodedata.normalize(form, "where is the café  menu")])["topics"][0]["words"] == ["café menu"]


def test_the_order_of_the_log_changes_no_topic_or_pick(summarize):
    forwards, backwards = (summarize(messages, "--pick", 5) for messages in (MESSAGES, MESSAGES[::-1]))
    for key, field in (("topics", "typical"), ("to_label", "question")):
        assert [row[field] for row in forwards[key]] == [row[field] for row in backwards[key]]


@pytest.mark.parametrize("messages", [["why"], ["why"] * 9, ["why", "who"], ["?", "👍", "the"], MESSAGES[:3]])
@pytest.mark.parametrize("options", [[], ["--topics", 50, "--pick", 1]])
def test_a_tiny_log(summarize, messages, options):
    result = summarize(messages, *options, "--report", "report.html")
    assert sum(topic["messages"] for topic in result["topics"]) == len(messages)


def test_messages_beyond_the_tree_join_their_neighbours(summarize, monkeypatch):
    monkeypatch.setattr(clustering, "_MOST_IN_TREE", 20)
    lines = sorted(topic["lines"] for topic in summarize(MESSAGES, "--topics", 3)["topics"])
    assert lines == [list(range(start, start + 12)) for start in (1, 13, 25)]


def test_a_long_log_is_sampled_evenly(summarize, monkeypatch):
    monkeypatch.setattr(log, "SAMPLE_SIZE", 500)
    result = summarize(MESSAGES[:12] * 300 + MESSAGES[12:24] * 100, "--topics", 2)
    assert (result["messages"], result["sampled"]) == (4800, 500)
    assert [topic["messages"] for topic in result["topics"]] == pytest.approx([3600, 1200], abs=250)


def test_memory_does_not_grow_with_the_log(analyzer, monkeypatch):
    monkeypatch.setattr(log, "SAMPLE_SIZE", 100)
    monkeypatch.setattr(log, "_MOST_FOCUS_WORDS", 100)
    analysis, counted, peaks = analyzer.analyze("What city is it?"), log.Log(), []
    tracemalloc.start()
    for size in (1_000, 20_000):
        for line in range(size):
            counted.add(line, replace(analysis, question=f"message {line}", focus=f"w{line}" if line % 2 else "city"))
        peaks.append(tracemalloc.get_traced_memory()[1])
    tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]
    assert counted.focus_words.most_common(1) == [("city", 10_500)]


def test_picks_are_unlike_each_other_frequent_and_unsure():
    groups = np.repeat(np.arange(3), 20)
    vectors = normalize(np.eye(8)[groups] + np.random.default_rng(0).normal(0, 0.02, (60, 8)))
    copies, confidences = np.ones(60), np.full(60, 0.99)
    copies[20:40], confidences[47] = 10, 0.3
    picks = picking.pick(vectors, vectors, copies, confidences, 3)
    assert (groups[picks].tolist(), picks[1]) == ([1, 2, 0], 47)


@pytest.mark.parametrize("name", ["label.xlsx", "label.csv", "label.tsv"])
def test_the_file_to_label_keeps_text_as_text(summarize, name):
    picks = summarize(AWKWARD, "--to-label", name)["to_label"]
    examples = read_examples([Path(name)], uiuc_part="train")
    formula = AWKWARD[0] if name.endswith("xlsx") else f"'{AWKWARD[0]}"
    assert sorted(examples.questions) == sorted([formula, *AWKWARD[1:3], "what is  [31m red ?"])
    assert examples.labels == [pick["label"] for pick in picks]
    if name.endswith("xlsx"):
        assert {cell.data_type for row in openpyxl.load_workbook(name).active for cell in row} == {"s", "n"}


@pytest.mark.parametrize("command", ["summarize", "evaluate"])
def test_a_report_replaces_only_a_page(cli, write, command):
    log = write("log.tsv", "question\tlabel\nWho won?\tHUM:ind\n")
    mine = write("mine.csv", "question,label\nWhy?,DESC:reason\n")
    refused = cli(command, log, "--report", mine)
    assert (refused.status, "not an HTML page" in refused.err) == (2, True)
    assert mine.read_text("utf-8") == "question,label\nWhy?,DESC:reason\n"
    page = write("page", b"")
    assert [cli(command, log, "--report", page).status for _ in range(2)] == [0, 0]
    assert page.read_text("utf-8").startswith("<!doctype html>")


def test_the_corrected_file_serves_train_and_rules_diff_and_is_never_replaced(cli, saved, write):
    cli("summarize", saved(MESSAGES), "--to-label", "label.xlsx", "--pick", 12)
    workbook = openpyxl.load_workbook("label.xlsx")
    for question, label, *_ in workbook.active.iter_rows(min_row=2):
        label.value = next(word for word in TOPICS if word in question.value)
    workbook.save("label.xlsx")
    again = cli("summarize", "log.jsonl", "--to-label", "label.xlsx")
    assert (again.status, "already exists" in again.err) == (2, True)
    assert cli("train", "label.xlsx", "-o", "model").status == 0
    assert cli("classify", "--model", "model", "lost my password").out.split("\n")[1].startswith("password")
    rule = write("mine.yaml", "patterns: [{id: all, regex: parcel, label: refund}]")
    diff = json.loads(cli("rules", "diff", rule, "--data", "label.xlsx", "--model", "model", "--format", "json").out)
    assert (diff["questions"], diff["accuracy_before"], diff["broken"] > 0) == (12, 1, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--report", "log.jsonl"], "is an input"),
        (["--report", "nowhere/report.html"], "a folder that exists"),
        (["--to-label", "label.ods"], ".xlsx, .csv or .tsv"),
        (["--to-label", "both.csv", "--report", "both.csv"], "a file each"),
        ([], "holds no questions"),
    ],
)
def test_what_cannot_be_done_is_named(cli, saved, options, cause):
    result = cli("summarize", saved([" "]), *options)
    assert (result.status, result.out, cause in result.err) == (2, "", True)


def test_the_terminal_names_bad_rows_and_prints_no_control_characters(cli, saved):
    result = cli("summarize", saved(["what is \x1b[31m red", " "]))
    assert (result.status, result.err) == (1, "qa-front: left out log.jsonl:2: the question is empty\n")
    assert "1 (and 1 left out)" in result.out
    assert "what is \ufffd[31m red" in result.out


@needs_browser
def test_the_page(summarize, monkeypatch):
    monkeypatch.setattr("qa_front.summary.topics.UNSURE_BELOW", 1)
    result = summarize([*MESSAGES, *AWKWARD, " "], "--report", "report.html")
    with opened("report.html") as page:
        expect(page.locator(".tile").first).to_contain_text("40")
        expect(page.locator("#left-out")).to_contain_text("log.jsonl:41: the question is empty")
        expect(page.locator("#strategies tr")).to_have_count(len(result["strategies"]))
        expect(page.locator("#unsure circle")).to_have_count(len(result["topics"]))
        assert AWKWARD[2] in page.locator("#to-label .message").all_text_contents()

        tab_to(page, page.get_by_role("link", name="Download"))
        with page.expect_download() as download:
            page.keyboard.press("Enter")
        download.value.save_as("label.xlsx")
        assert len(read_examples([Path("label.xlsx")], uiuc_part="train").questions) == 40

        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        topic = result["topics"][result["to_label"][0]["topic"] - 1]
        expect(page.locator(":target .message")).to_have_count(len(topic["typical"]))
        expect(page.locator(":target")).to_be_in_viewport()


def test_topics_agree_with_hidden_labels(summarize, data):
    with (data / "intents/banking77_dev.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    topics = summarize([row["question"] for row in rows])["topics"]
    pairs = [(rows[line - 1]["label"], topic["number"]) for topic in topics for line in topic["lines"]]
    assert normalized_mutual_info_score(*zip(*pairs, strict=True)) >= 0.8
