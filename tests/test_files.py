import csv
import gzip
import io
import json

import openpyxl
import pytest

from qa_front import InputError
from qa_front.files.labelled import read_examples
from qa_front.files.questions import read_questions

QUESTIONS = ['Who wrote "Emma", and when?', "Where is the café?"]
CSV = 'id,question\n1,"Who wrote ""Emma"", and when?"\n2,Where is the café?\n'
TEXT = "\n".join(QUESTIONS)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", TEXT),
        ("a.txt", f"\n{QUESTIONS[0]}  \r\r{QUESTIONS[1]}\n\n"),
        ("a.txt", TEXT.encode("utf-16")),
        ("a.txt.gz", gzip.compress(TEXT.encode())),
        ("a.txt", f"HUM:ind {QUESTIONS[0]}\nloc:other {QUESTIONS[1]}"),
        ("a.csv", CSV),
        ("a.CSV", CSV.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.csv", CSV.encode("cp1252")),
        ("a.csv", CSV.encode("utf-16")),
        ("a.csv", f"id; Query \n1;{QUESTIONS[0]}\n;\n2;{QUESTIONS[1]}"),
        ("a.csv", "Question,\nExported 1 May,\n\n" + CSV),
        ("a.csv", "TEXT\n" + TEXT),
        ("a.tsv", f"question\tid\n{QUESTIONS[0]}\t1\n{QUESTIONS[1]}\t2"),
        ("a.txt", CSV.replace('1,"', '1\t"').replace("2,", "2\t").replace("id,", "id\t").encode("utf-16")),
        ("a.jsonl", "\n\n".join(json.dumps({"Text": question}) for question in QUESTIONS)),
    ],
)
def test_files_as_people_save_them(write, name, content):
    assert [row.question for row in read_questions(write(name, content)).rows] == QUESTIONS


def test_a_workbook_with_a_title_and_a_cover_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Log")
    for row in ([None, "Survey"], [], [None, "Question", "n"], [None, QUESTIONS[0], 1], [], [None, 42, None]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert list(read_questions(tmp_path / "a.xlsx").rows) == [
        (4, QUESTIONS[0], {"n": "1"}, None),
        (6, "42", {"n": ""}, None),
    ]


def test_stray_quotes_swallow_no_rows_but_a_quoted_line_break_stays(write):
    path = write(
        "a.tsv", 'id\tquestion\n1\t"Emma is by whom\n2\tWho makes a 12"\n3\t"two\nlines"\n4\t"Emma" is by whom\n'
    )
    expected = [(2, '"Emma is by whom'), (3, 'Who makes a 12"'), (4, "two\nlines"), (6, '"Emma" is by whom')]
    assert [row[:2] for row in read_questions(path).rows] == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,prompt\n1,why", "'prompt'.*--column"),
        ("a.csv", "prompt,type\nwhy,question\nhow,text", "'prompt'.*--column"),
        ("a.csv", "text,query\nwhy,how", "--column"),
        ("a.txt", "\n", "no questions"),
        ("a.txt", b"\x81\x00\x8d\xff\x90", "--encoding"),
        ("a.txt.gz", "plain", "cannot read"),
        ("a.xlsx", "plain", "not a readable xlsx"),
        ("a.json", '[\n"why"\n]', "not JSON Lines"),
    ],
)
def test_unusable_files_name_the_cause(write, name, content, message):
    with pytest.raises(InputError, match=message):
        read_questions(write(name, content))


def test_a_line_of_plain_text_is_not_taken_for_a_header(write):
    assert len(list(read_questions(write("a.txt", "why\nhello, question\nhow")).rows)) == 3


def test_column_and_encoding_options(write):
    path = write("a.csv", "id,Prompt\n1,где".encode("cp1251"))
    assert [row.question for row in read_questions(path, column="prompt", encoding="cp1251").rows] == ["где"]


def test_labels_in_any_case_are_one_label(write):
    path = write("a.csv", "question,Label\na,hum:IND\nb,Refund\nc,refund\nd,refund | HUM:ind\ne,\n")
    examples = read_examples([path], uiuc_part="").spelled_as(["HUM:ind"])
    assert examples.accepted == [["HUM:ind"], ["refund"], ["refund"], ["refund", "HUM:ind"]]
    assert examples.problems == ["a.csv:6: the label is empty"]


def test_plain_questions_are_not_mistaken_for_labelled_lines(write):
    with pytest.raises(InputError, match="has no labels"):
        read_examples([write("a.txt", TEXT)], uiuc_part="")


def test_the_original_uiuc_file_loads(data):
    examples = read_examples([data / "uiuc/train_5500.label"], uiuc_part="")
    assert (len(examples.questions), len(set(examples.labels)), examples.problems) == (5452, 50, [])


def test_other_columns_come_through_and_stay_text(cli, write):
    path = write("a.csv", "note,question,label,input_label,n\n@me,=1+1 is what,x,y,-5\n")
    header, row = csv.reader(io.StringIO(cli("classify", "-i", path, "--format", "csv").out))
    assert header[:6] == ["note", "input_input_label", "input_label", "n", "question", "label"]
    assert row[:5] == ["'@me", "x", "y", "-5", "'=1+1 is what"]
    assert not any(cell.startswith(("=", "+", "@")) for cell in row)
    as_json = json.loads(cli("classify", "-i", path, "--format", "jsonl").out)
    assert (as_json["note"], as_json["question"]) == ("@me", "=1+1 is what")


def test_markup_and_escapes_stay_text_in_the_table(cli):
    assert (
        cli("classify", "why [red]x[/red] \x1b[2J\nnow").out.splitlines()[1].endswith("why [red]x[/red] \ufffd[2J now")
    )


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "id,question\n1,why\n2,\n3,how\n"),
        ("a.csv", "id,question\n1,why\n2,this, or that\n3,how\n"),
        ("a.csv", f"id,question\n1,why\n2,{'a' * 200_000}\n3,how\n"),
        ("a.jsonl", '{"question": "why"}\n{"question": \n{"question": "how"}'),
        ("a.jsonl", '{"question": "why"}\n{"question": null}\n{"question": "how"}'),
    ],
    ids=["empty", "extra cell", "too long", "bad json", "null"],
)
def test_one_bad_row_never_loses_the_others(cli, write, name, content):
    result = cli("classify", "-i", write(name, content), "--format", "jsonl")
    assert ["error" in json.loads(line) for line in result.out.splitlines()] == [False, True, False]
    assert result.status == 1
