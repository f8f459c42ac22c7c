import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import qa_front
from qa_front.cli import terminal


def test_a_jsonl_row_is_to_dict(cli):
    question = "What is Australia's national flower?"
    assert json.loads(cli("classify", question, "--format", "jsonl").out) == qa_front.analyze(question).to_dict()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["classify", ""], "empty"),
        (["explain", " "], "empty"),
        (["classify", "-i", "missing.csv"], "missing.csv"),
        (["classify", "why", "-i", "broken.yaml"], "not both"),
        (["classify", "why", "--rules", "broken.yaml"], "broken.yaml:1"),
        (["classify", "why", "--rules", "missing.yaml"], "missing.yaml"),
        (["classify", "why", "--model", "."], "not a model"),
        (["classify", "-i", "broken.yaml", "--encoding", "klingon"], "unknown encoding"),
        (["ask", "why", "--docs", "missing"], "missing"),
        (["evaluate", "missing.csv"], "missing.csv"),
        (["evaluate", "broken.yaml", "--report", "broken.yaml"], "is an input"),
        (["train", "a.csv", "-o", "out", "--weights", "tfdif"], "did you mean tfidf"),
    ],
)
def test_a_failure_is_one_clear_line(cli, write, arguments, cause):
    write("broken.yaml", "patterns: 3")
    result = cli(*arguments)
    [line] = result.err.splitlines()
    assert cause in line
    assert (result.status, result.out) == (2, "")


@pytest.mark.parametrize("option", ["--help", "--version"])
def test_help_and_version_load_no_models(option):
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "qa_front", option], capture_output=True, text=True, check=True
    )
    assert "qa-front" in result.stdout
    assert not any(name in result.stderr for name in (" spacy", " numpy", " onnxruntime"))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_line_on_a_pipe_is_answered_at_once_and_ctrl_c_is_quiet(start, jobs):
    process = start("classify", "--format", "jsonl", "--jobs", jobs)
    for question in (b"why is it", b"when is it"):
        process.stdin.write(question + b"\n\n")
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["question"] == question.decode()
    process.send_signal(signal.SIGINT)
    assert (process.wait(timeout=30), process.stderr.read().strip()) == (130, b"")


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_closed_output_is_quiet(start, write, questions, jobs):
    process = start("classify", "-i", write("a.txt", "\n".join(questions * 20)), "--jobs", jobs)
    process.stdout.readline()
    process.stdout.close()
    assert (process.wait(), process.stderr.read()) == (141, b"")


def with_two_workers(start):
    process = start("classify", "--format", "jsonl", "--jobs", 2)
    process.stdin.write(b"why is it\n")
    process.stdin.flush()
    process.stdout.readline()
    return process


def test_workers_end_with_a_killed_parent(start):
    process = with_two_workers(start)
    process.kill()
    assert process.communicate(timeout=60)[0] == b""  # the output closes only when no worker holds it


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
def test_a_killed_worker_is_one_line(start):
    process = with_two_workers(start)
    for worker in Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split():
        os.kill(int(worker), signal.SIGKILL)
    [line] = process.communicate(b"when is it\n", timeout=60)[1].splitlines()
    assert (process.returncode, b"worker process was killed" in line) == (2, True)


def test_on_windows_a_closed_pipe_is_einval(monkeypatch):
    def refuse(text):
        raise OSError(errno.EINVAL, "Invalid argument")

    with Path("out").open("w") as out, monkeypatch.context() as patch:
        patch.setattr(terminal, "ON_WINDOWS", True)
        patch.setattr(out, "write", refuse)
        patch.setattr(sys, "stdout", out)
        with pytest.raises(typer.Exit) as stop:
            terminal.write("why")
    assert stop.value.exit_code == 141


def test_on_windows_arguments_are_not_expanded(cli, monkeypatch):
    monkeypatch.setattr("typer.core.os", type("os", (), vars(os) | {"name": "nt"}))
    monkeypatch.setenv("HOME", "elsewhere")
    assert json.loads(cli("classify", "what is $HOME for", "--format", "jsonl").out)["question"] == "what is $HOME for"


def test_jobs_do_not_change_the_output(start, write, workplace):
    path = write("a.txt", "\n".join(question for *_, question in workplace))
    one, two = (start("classify", "-i", path, "--format", "jsonl", "--jobs", jobs).communicate() for jobs in (1, 2))
    assert one == two == (one[0], b"")
    assert len(one[0].splitlines()) == len(workplace)


def test_a_pipe_is_utf8_unless_told_otherwise(start):
    text = "why\nwhere is the café\n"
    out, err = start("classify", "--format", "jsonl").communicate(text.encode("cp1252"))
    assert ["error" in json.loads(line) for line in out.splitlines()] == [False, True]
    assert b"--encoding" in err
    out, _ = start("classify", "--format", "jsonl", "--encoding", "utf-16").communicate(text.encode("utf-16"))
    assert [json.loads(line)["question"] for line in out.splitlines()] == text.splitlines()


def test_a_table_on_a_pipe(start):
    out, _ = start("classify", "--format", "csv").communicate(b"\xef\xbb\xbfid,question\r\n1,why\r\n")
    assert out.splitlines()[1].startswith(b"1,why,DESC:reason")


@pytest.mark.parametrize("hints", ["--hints", "--no-hints"])
def test_ask_adds_the_answer_or_says_there_is_none(cli, write, hints):
    write("notes/a.txt", "The firm was founded in 1987.")
    result = cli("ask", "When was it founded?", "Everest height", "--docs", "notes/", "--format", "jsonl", hints)
    rows = [json.loads(line) for line in result.out.splitlines()]
    assert [(row["sentence"], row["passage_id"]) for row in rows] == [
        ("The firm was founded in 1987.", "a.txt"),
        (None, None),
    ]


@pytest.mark.parametrize("name", ["log.csv", "log.ndjson", "log.tab", "train.label", "log.xlsm", "log.pq"])
def test_a_file_is_not_taken_for_a_question(cli, write, name):
    result = cli("classify", write(name, "Who wrote Hamlet?"))
    assert (result.status, result.out) == (2, "")
    assert "write -i before it" in result.err


def test_the_table_has_room_for_the_longest_label(cli, write):
    label = "ENTY:a_label_with_a_very_long_name"
    rules = write("mine.yaml", f"labels: {{'{label}': {{}}}}\npatterns: [{{id: mill, regex: mill, label: '{label}'}}]")
    header, mine, usual = cli("classify", "--rules", rules, "Which mill?", "Who won?").out.splitlines()
    assert mine.startswith(label)
    assert header.index("question") == mine.index("Which mill?") == usual.index("Who won?")
