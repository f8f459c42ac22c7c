import csv
import json
from datetime import date, datetime

import pytest
from openpyxl import Workbook

import qa_front
from qa_front.errors import InputError
from qa_front.files.context import history_of
from qa_front.files.days import day_of

DAY = date(2024, 3, 14)


@pytest.mark.parametrize(
    "cell",
    [
        DAY,
        datetime(2024, 3, 14, 23, 59),
        " 2024-03-14 ",
        20240314,
        "2024-03-14 08:00:00",
        "2024-03-14T23:30:00-08:00",
        "2024-03-14T00:30:00.123Z",
        "2024-03-14 08:00:00 UTC",
        "2024/3/14",
        "14.03.2024",
        "3/14/2024 9:05 PM",
        "March 14, 2024",
        "Thu, 14 Mar 2024 09:00:00 +0100",
        1710410400,
        "1710410400123",
        "1710410400.000200",
    ],
)
def test_a_day_as_logs_write_it(cell):
    assert day_of(cell) == DAY


def test_a_day_that_reads_one_way_is_not_ambiguous():
    assert [day_of(cell) for cell in ("2024/03/04", "4 March 2024")] == [date(2024, 3, 4)] * 2
    assert day_of("04/04/2024") == date(2024, 4, 4)


@pytest.mark.parametrize(
    "cell",
    [
        "03/04/2024",
        "14/03/24",
        "March 2024",
        "14 March",
        "2024",
        45365,
        "09:30",
        "2024-02-30",
        "soon",
        True,
        "9" * 999,
        "2024-W05",
        2024031409,
    ],
)
def test_a_day_is_never_guessed(cell):
    with pytest.raises(InputError, match="YYYY-MM-DD"):
        day_of(cell)


@pytest.mark.parametrize(
    ("cell", "turns"),
    [
        (None, ()),
        (" ", ()),
        (["a", "b"], ["a", "b"]),
        ('["a", {"role": "assistant", "content": "b"}]', ["a", {"role": "assistant", "content": "b"}]),
        ('{"role": "user", "content": "a"}', [{"role": "user", "content": "a"}]),
        ("[urgent] where is my parcel", ["[urgent] where is my parcel"]),
        ("2019", ["2019"]),
    ],
)
def test_a_history_cell(cell, turns):
    assert history_of(cell) == turns


@pytest.fixture
def analysed(monkeypatch):
    """The messages that reach the analyzer."""
    messages, analyze_batch = [], qa_front.Analyzer.analyze_batch
    monkeypatch.setattr(
        qa_front.Analyzer, "analyze_batch", lambda self, batch: messages.extend(batch) or analyze_batch(self, batch)
    )
    return messages


@pytest.mark.parametrize("command", [["classify"], ["ask", "--docs", "doc.txt"]])
def test_each_row_has_its_own_day_and_conversation(cli, write, analysed, command):
    write("doc.txt", "Lima is in Peru.")
    write("log.tsv", "question\tDay\tBefore\nwhy\t2024-03-14\tWho won?\nwhen\t\t\nwho\t3/4/2024\t\nhow\t\t['a', 'b']\n")
    options = "--today", "2020-01-01", "--today-column", "day", "--history-column", "before", "--format", "csv"
    result = cli(*command, "-i", "log.tsv", *options)
    assert analysed[:2] == [("why", ["Who won?"], DAY), ("when", (), date(2020, 1, 1))]
    first, second, ambiguous, broken = (row["error"] for row in csv.DictReader(result.out.splitlines()))
    assert (first, second, result.status) == ("", "", 1)
    assert "2024-03-04 or 2024-04-03" in ambiguous
    assert "not valid JSON" in broken


def test_only_the_terminal_table_cuts_a_history_short(cli, write):
    history = "Who wrote the novel Dracula?"
    command = "classify", "-i", write("log.csv", f"question,Before\nwhy,{history}\n"), "--history-column", "before"
    header, row = cli(*command).out.splitlines()
    assert row[: header.index("label")] == "Who wrote the…  "
    assert history in cli(*command, "--format", "csv").out


def test_a_spreadsheet_date(cli, analysed):
    book = Workbook()
    for row in (["question", "day"], ["why", DAY], ["when", datetime(2024, 3, 14, 9, 30)]):
        book.active.append(row)
    book.save("log.xlsx")
    assert cli("classify", "-i", "log.xlsx", "--today-column", "day").status == 0
    assert [message.today for message in analysed] == [DAY, DAY]


def test_now_is_the_day_of_the_run(cli, analysed):
    before = date.today()
    cli("classify", "why", "--today", "now")
    assert before <= analysed[0].today <= date.today()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["why", "--today", "soon"], "YYYY-MM-DD"),
        (["why", "--history-column", "before"], "needs a table"),
        (["-i", "log.csv", "--today-column", "day"], "it has 'id'"),
    ],
)
def test_a_bad_option_is_one_clear_line(cli, write, arguments, cause):
    write("log.csv", "id,question\n1,why")
    result = cli("classify", *arguments)
    [line] = result.err.splitlines()
    assert cause in line
    assert (result.status, result.out) == (2, "")


def test_the_first_line_on_a_pipe_needs_no_history(start):
    process = start("classify", "--history-column", "history", "--format", "jsonl")
    out, _ = process.communicate(b'{"question": "Who won?"}\n{"question": "why", "history": ["Who won?"]}\n')
    assert [json.loads(line).get("error") for line in out.splitlines()] == [None, None]
    assert process.returncode == 0
