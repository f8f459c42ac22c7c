import csv
import gzip
import io
import json
import subprocess
import sys
from datetime import date
from pathlib import Path

import openpyxl
import pyarrow as pa
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from pyarrow import parquet

from qa_front import InputError
from qa_front.files import decoding, workbook
from qa_front.files.labelled import read_examples
from qa_front.files.questions import read_questions
from qa_front.files.tables import Row
from qa_front.retrieval.documents import read_passages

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
        ("a.csv", f'id, question\n1, "Who wrote ""Emma"", and when?"\n2, {QUESTIONS[1]}'),
        ("a.csv", "Survey\n\nquestion\n" + TEXT),
        ("a.csv", "sep=,\n# Exported 1 May\nquestion\n" + TEXT),
        ("a.csv", TEXT),
        ("a.txt", "Question\n" + TEXT),
        ("a.json", json.dumps(QUESTIONS)),
        ("a.json", json.dumps([{"question": question} for question in QUESTIONS], indent=1)),
        ("a.jsonl", "\n\n".join(json.dumps({"Text": question}) for question in QUESTIONS)),
    ],
)
def test_files_as_people_save_them(write, name, content):
    assert [row.question for row in read_questions(write(name, content)).rows] == QUESTIONS


def test_a_workbook_with_a_title_and_a_cover_sheet(tmp_path, caplog):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Log")
    for row in ([None, "Survey"], [], [None, "Question", "n"], [None, QUESTIONS[0], 1], [], [None, 42, None]):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    assert list(read_questions(tmp_path / "a.xlsx").rows) == [
        Row(4, QUESTIONS[0], {"n": "1"}),
        Row(6, "42", {"n": ""}),
    ]
    assert [message.rpartition(": ")[2] for message in caplog.messages] == ["'Sheet'", "'Survey'"]


def workbook_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def questions_in(path):
    return [row.question for row in read_questions(Path(path)).rows]


def test_a_workbook_with_no_header_a_line_break_and_a_formula_never_computed(cli):
    workbook_of(["why_x000D_\nnow"], ["=A1"], ["how"]).save("a.xlsx")
    result = cli("classify", "-i", "a.xlsx", "--format", "jsonl")
    assert [json.loads(line)["question"] for line in result.out.splitlines()] == ["why\r\nnow", "how"]
    [notice] = result.err.splitlines()
    assert notice.startswith("qa-front: a.xlsx: left out formulas")
    assert notice.endswith("'A2'")


def test_a_formatted_last_cell_is_cheap_and_a_vast_sheet_is_refused(monkeypatch):
    book = workbook_of(["question"], ["why"])
    book.active["XFD1048576"].number_format = "0.00"
    book.save("a.xlsx")
    assert questions_in("a.xlsx") == ["why"]
    monkeypatch.setattr(workbook, "MAX_CELLS", 1000)
    with pytest.raises(InputError, match="more than 1,000 cells"):
        questions_in("a.xlsx")


def test_the_size_limit_counts_unzipped_bytes(write, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_BYTES", 10**6)
    with pytest.raises(InputError, match="more than 1 MB"):
        questions_in(write("a.txt.gz", gzip.compress(b"why\n" * 10**6)))


CELLS = st.lists(
    st.sampled_from([*',;|\t"\r\n ?', "text", "question"]) | st.characters(codec="utf-8", exclude_characters="\0")
).map("".join)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], deadline=None, max_examples=500)
@given(
    header=st.sampled_from([["question"], ["question", "id"], ["id", "question", "note"]]),
    dialect=st.sampled_from([("a.csv", ","), ("a.csv", ";"), ("a.tsv", "\t")]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    rows=st.lists(st.lists(CELLS, min_size=3, max_size=3)),
)
@example(header=["question"], dialect=("a.csv", ","), quoting=csv.QUOTE_MINIMAL, rows=[[";|text"], [";|"]])
@example(header=["question"], dialect=("a.csv", ","), quoting=csv.QUOTE_MINIMAL, rows=[["bold;text"], ["a;b"]])
def test_what_csv_writer_wrote_is_read_exactly(header, dialect, quoting, rows):
    name, delimiter = dialect if len(header) > 1 else ("a.csv", ",")  # one column shows no delimiter
    rows = [row[: len(header)] for row in rows if "".join(row[: len(header)]).strip()]
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter, quoting=quoting).writerows([header, *rows])
    read = [{"question": row.question, **row.others} for row in read_questions(Path(name)).rows]
    assert read == [dict(zip(header, row, strict=True)) for row in rows]


@pytest.mark.parametrize("title", ["Question\n\nid;question", "Question;\nid;question", "Question\nid,question"])
def test_a_title_may_be_the_word_question(write, title):
    delimiter = title[-len("question") - 1]
    assert questions_in(write("a.csv", f"{title}\n1{delimiter}Who?\n".encode())) == ["Who?"]


@pytest.mark.parametrize(
    ("text", "questions"),
    [
        ("Question, how do I pay?\nHi, is it open?", ["Question, how do I pay?", "Hi, is it open?"]),
        ("Is it by post, text, or email?\nWho?", ["Is it by post, text, or email?", "Who?"]),
        ("question,Was it helpful?\nWho?,yes", ["Who?"]),
        ("id, question, Was it helpful?\n1, Who?, yes", ["Who?"]),
        ("Query,all tickets\n\nid,question\n1,Who won?", ["Who won?"]),
        ("question,channel\n\nreset password,text\nWho won?,email\n", ["reset password", "Who won?"]),
        ("question,kind\n\nhello,text\n\nWho?,call\n", ["hello", "Who?"]),
    ],
)
def test_a_row_that_only_says_question_or_text_is_no_header(write, text, questions):
    assert questions_in(write("a.csv", text.encode())) == questions


def test_a_named_column_is_found_below_a_title_as_wide_as_the_table(write):
    table = read_questions(write("a.csv", b"Support log, March\nid,question\n1,Who won?\n"), column="question")
    assert [row.question for row in table.rows] == ["Who won?"]
    with pytest.raises(InputError, match="no column called 'text'"):
        read_questions(write("a.csv", b"message,channel\nreset password,text\nWho won?,email\n"), column="text")


def test_text_that_spills_into_an_unnamed_column_is_an_error(write):
    spilt, whole = read_questions(write("a.csv", b"question,\nHi, where is it?,\nWho?,\n")).rows
    assert "put quotes around" in spilt.error
    assert (whole.question, whole.error) == ("Who?", None)


def test_a_cell_of_any_length_leaves_the_programs_own_csv_limit_alone(write):
    cell = "a, b\n" * 100_000
    assert questions_in(write("a.csv", f'question,id\n"{cell}",1\n'.encode())) == [cell]
    code = "import csv, qa_front.files.questions; exit(csv.field_size_limit() != 128 * 1024)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Which hotels cost under €2,000 a week?"),
        ("a.txt", "Who wrote Hamlet\nperu population\ntext\tmessage limit\nwhere is peru"),
        ("a.txt", "[urgent] where is my parcel\nquestion\nwhy"),
        ("a.csv", "peru population\ncheap flights\ntext\nwho wrote hamlet"),
        ("a.csv", "In Peru, what is the capital?\nWho wrote Hamlet?"),
        ("a.csv", "Which laptops cost under $1,500?\nWho wrote Hamlet?"),
    ],
)
def test_each_line_of_a_file_with_no_header_is_a_question(write, name, text):
    assert questions_in(write(name, text)) == text.splitlines()


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a.parquet"])
def test_lists_and_objects_stay_as_they_are(write, name):
    others = {"label": ["returns", "policy"], "history": [{"role": "user", "content": "hi"}]}
    row = {"question": "why", **others}
    if name == "a.parquet":
        parquet.write_table(pa.Table.from_pylist([row]), name)
    else:
        write(name, json.dumps([row] if name == "a.json" else row))
    assert list(read_questions(Path(name)).rows) == [Row(1, "why", others)]
    assert read_examples([Path(name)], uiuc_part="").accepted == [["returns", "policy"]]


def test_parquets_dates_and_lists_are_written(cli):
    parquet.write_table(pa.table({"day": [date(2027, 1, 2)], "tags": [["a; b"]], "text": ["why"]}), "a.parquet")
    assert json.loads(cli("classify", "-i", "a.parquet", "--format", "jsonl").out)["day"] == "2027-01-02"
    _, row = csv.reader(io.StringIO(cli("classify", "-i", "a.parquet", "--format", "csv").out))
    assert row[:3] == ["2027-01-02", '["a; b"]', "why"]


def test_the_label_column_can_be_named(write):
    path = write("a.csv", "text,Category,label\nwhy,refund,old\n")
    assert read_examples([path], uiuc_part="", label_column="category").labels == ["refund"]
    with pytest.raises(InputError, match=r"intent.*'Category'.*--label-column"):
        read_examples([path], uiuc_part="", label_column="intent")


def test_documents_keep_their_html_and_name_what_is_unread(write, caplog):
    write("docs/a.md", "<table><tr><td>Shipping</td><td>costs <b>$5</b>.</td></tr><tr><td>Hats</td></tr></table>")
    for name in ("b.pdf", "c.txt", ".hidden"):
        write(f"docs/{name}", b"\0\x81")
    assert read_passages(Path("docs")) == [("a.md", "Shipping costs $5.\n\nHats")]
    assert [message.rpartition(": ")[2] for message in caplog.messages] == ["'b.pdf', 'c.txt'"]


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
        ("a.json", '[\n"why"\n', "not valid JSON.*line 3"),
        ("a.jsonl", "why", "not JSON Lines"),
        ("a.parquet", "plain", "cannot read"),
        ("a.txt", b"", "no questions"),
        ("a.txt", b"\xef\xbb\xbf", "no questions"),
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


def test_a_nul_byte_is_named_with_its_line(write):
    with pytest.raises(InputError, match="line 3 holds a NUL byte; remove it"):
        read_questions(write("a.csv", "question,id\r\nWhy café?,1\r\nHow\0 so?,2\r\n".encode()))


def test_documents_may_be_gzipped(write):
    path = write("docs/faq.md.gz", gzip.compress(b"It is **free**."))
    assert read_passages(path) == read_passages(Path("docs")) == [("faq.md.gz", "It is free.")]
