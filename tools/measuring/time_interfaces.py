"""Times every command and API on a small and a large input. Run it on an idle machine."""

import gc
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import date
from itertools import cycle, islice
from pathlib import Path

from qa_front import Analyzer, Message
from tools import corpus

LARGE = 20_000
MEDIUM = 2_000
TODAY = date(2024, 3, 14)
OPENING = ["Where is Lima?", "Who founded it?", "When?", "How big is it?", "What is Peru known for?"]
COMMAND = [sys.executable, "-m", "qa_front"]


def run(*arguments: object, stdin: Path | None = None) -> str:
    """The command's wall time, and the peak memory of its largest process."""
    # A small process in between, as a child's peak starts from that of its parent.
    code = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], check=True, stdout=s.DEVNULL); "
    code += "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    with (stdin or Path(os.devnull)).open("rb") as source:
        started = time.perf_counter()
        done = subprocess.run(
            [sys.executable, "-c", code, *COMMAND, *map(str, arguments)], stdin=source, capture_output=True, check=True
        )
    return f"{time.perf_counter() - started:.2f} s, {int(done.stdout) / 1024:.0f} MB"


def save(name: str, lines: list[str]) -> Path:
    Path(name).write_text("\n".join(lines), encoding="utf-8")
    return Path(name)


def in_conversations(texts: list[str]) -> list[Message]:
    """Each text as the sixth turn of a conversation, after the five before it."""
    turns = [*OPENING, *texts]
    return [Message(text, turns[n : n + len(OPENING)], TODAY) for n, text in enumerate(texts)]


def follow_ups(texts: list[str]) -> list[Message]:
    """Turns that cannot be left as they are, after the same conversations."""
    return [
        Message("what about in 2019?", [*history[1:], text], today) for text, history, today in in_conversations(texts)
    ]


def commands(questions: list[str]) -> None:
    labelled = [f"{row.label}\t{' '.join(row.question.split())}" for row in corpus.split().training if row.label]
    labelled = list(islice(cycle(labelled), LARGE))
    one, large = save("one.txt", questions[:1]), save("large.txt", questions[:LARGE])
    uiuc, few, many = (
        corpus.data_path("uiuc/train_5500.label"),
        save("few.label", labelled[:50]),
        save("many.label", labelled),
    )
    passages, rules = corpus.data_path("qa/squad_tune_passages.jsonl"), corpus.ROOT / "docs" / "shop_desk.yaml"
    asked = save(
        "asked.txt",
        [row["question"] for row in corpus.read_jsonl(corpus.data_path("qa/squad_tune_questions.jsonl"))][:MEDIUM],
    )
    chats = save("chats.jsonl", [json.dumps(m._asdict(), default=str) for m in in_conversations(questions[:MEDIUM])])
    jsonl = ("classify", "--format", "jsonl")
    for name, *arguments in [
        ("--help", "--help"),
        ("classify, 1", *jsonl, "-i", one),
        *((f"classify, {LARGE:,}, {style}", "classify", "-i", large, "--format", style) for style in ("jsonl", "csv")),
        (f"classify, {LARGE:,}, jsonl, 2 jobs", *jsonl, "-i", large, "--jobs", 2),
        (f"classify, {LARGE:,}, jsonl, no encoder", *jsonl, "-i", large, "--no-encoder"),
        (
            f"classify, {LARGE:,} rows of 500 questions",
            *jsonl,
            "-i",
            save("repeats.txt", questions[:500] * (LARGE // 500)),
        ),
        (
            f"classify, {MEDIUM:,}, each with five earlier turns and a day",
            *(*jsonl, "-i", chats, "--history-column", "history", "--today-column", "today"),
        ),
        ("explain", "explain", questions[0]),
        ("ask, 1, of one note", "ask", "-i", one, "--docs", save("note.txt", ["It was founded in 1987."])),
        ("ask, 1, of 1,827 passages", "ask", "-i", one, "--docs", passages),
        (f"ask, {MEDIUM:,}, of 1,827 passages", "ask", "-i", asked, "--docs", passages),
        ("summarize --report, 50", "summarize", save("fifty.txt", questions[:50]), "--report", "summary.html"),
        (f"summarize --report, {LARGE:,}", "summarize", large, "--report", "summary.html"),
        ("rules check", "rules", "check", rules),
        ("rules diff, 1", "rules", "diff", rules, "--data", one),
        (f"rules diff, {LARGE:,}", "rules", "diff", rules, "--data", large),
        ("train, 50", "train", few, "-o", "model"),
        ("train, 5,452", "train", uiuc, "-o", "model"),
        (f"train --classifier svm, {LARGE:,}", "train", many, "--classifier", "svm", "-o", "model"),
        ("train --extend, 50", "train", few, "--extend", "-o", "model"),
        ("evaluate --report, 50", "evaluate", few, "--report", "report.html"),
        (f"evaluate --report, {LARGE:,}", "evaluate", many, "--report", "report.html"),
        ("compare, 5,452 and 50", "compare", uiuc, few),
    ]:
        print(f"| {name} | {run(*arguments)} |", flush=True)


def memory(questions: list[str]) -> None:
    for count in (100_000, 1_000_000):
        distinct = save("distinct.txt", [f"{questions[n % len(questions)][:-1]} w{n}x" for n in range(count)])
        print(
            f"| classify, {count:,} distinct from a pipe | {run('classify', '--format', 'jsonl', stdin=distinct)} |",
            flush=True,
        )


def apis(questions: list[str]) -> None:
    import spacy
    from pyspark.sql import SparkSession

    from qa_front.integrations.haystack import AnswerTypeRouter
    from qa_front.integrations.langchain import QuestionAnalyzer
    from qa_front.integrations.spark import with_analysis

    rng = random.Random(corpus.SEED)
    analyzer, nlp, router = Analyzer(), spacy.blank("en"), AnswerTypeRouter()
    nlp.add_pipe("qa_front")
    runnable, hints = QuestionAnalyzer(), analyzer.analyze("Who founded it?").hints
    spark = SparkSession.builder.master("local[1]").config("spark.ui.showConsoleProgress", "false").getOrCreate()

    def in_spark(texts: list[str]) -> object:
        return (
            with_analysis(spark.createDataFrame([(text,) for text in texts], "question string"))
            .where("label = 'x'")
            .count()
        )

    def with_patterns(count: int) -> Callable[[list[str]], object]:
        words = [word for question in questions[:2000] for word in question.split() if word.isalpha() and len(word) > 4]
        rules = [
            {"id": f"p{n}", "regex": rf"\b{rng.choice(words)} (number|code)\b", "label": "NUM:code"}
            for n in range(count)
        ]
        own = Analyzer(rules=save("rules.yaml", [json.dumps({"patterns": rules})]))
        regexes = [pattern.regex for pattern in own.rules.patterns[:count]]
        started = time.perf_counter()
        for question in questions[:1000]:
            for regex in regexes:
                regex.search(question)
        print(f"| {count:,} bare regex searches | | {1000 * (time.perf_counter() - started):.0f} |")
        return lambda texts: list(own.analyze_many(texts))

    def with_like(count: int) -> Callable[[list[str]], object]:
        rules = [{"id": f"p{n}", "like": text, "label": "NUM:code"} for n, text in enumerate(questions[-count:])]
        own = Analyzer(rules=save("rules.yaml", [json.dumps({"patterns": rules})]))
        return lambda texts: list(own.analyze_many(texts))

    interfaces = {
        "analyze_many": lambda texts: list(analyzer.analyze_many(texts)),
        "analyze": lambda texts: list(map(analyzer.analyze, texts)),
        "analyze_many, with today": lambda texts: list(analyzer.analyze_many(texts, today=TODAY)),
        "analyze_many, complete questions after five turns": lambda texts: list(
            analyzer.analyze_many(in_conversations(texts))
        ),
        "analyze_many, follow-ups after five turns": lambda texts: list(analyzer.analyze_many(follow_ups(texts))),
        "explain": lambda texts: list(map(analyzer.explain, texts)),
        "hints.matches": lambda texts: list(map(hints.matches, texts)),
        "spaCy pipe": lambda texts: list(nlp.pipe(texts)),
        "LangChain batch": runnable.batch,
        "Haystack router": lambda texts: list(map(router.run, texts)),
        "Spark": in_spark,
        **{f"analyze_many, {count:,} user patterns": with_patterns(count) for count in (10, 100, 1000)},
        **{f"analyze_many, {count:,} `like` patterns": with_like(count) for count in (1, 100)},
    }
    unseen = iter(questions)
    print("| API | One question, ms | Each of many, µs |")
    for name, call in interfaces.items():
        seconds = []
        gc.collect()  # of the corpus and the other interfaces, which is no part of this one's time
        for count in (100, *[1] * 9, MEDIUM):
            texts = [next(unseen) for _ in range(count)]
            started = time.perf_counter()
            call(texts)
            seconds.append((time.perf_counter() - started) / count)
        print(f"| {name} | {1e3 * sorted(seconds[1:-1])[4]:.2f} | {1e6 * seconds[-1]:.0f} |", flush=True)
    context = "The old mill stood by the river, where people fished. "
    for length in (100, 1_000, 9_900):
        started = time.perf_counter()
        list(analyzer.analyze_many(f"{context * (length // len(context))}Who built mill {n}?" for n in range(200)))
        print(f"| analyze_many, {length:,} characters | | {5000 * (time.perf_counter() - started):.0f} |")


def real_questions() -> list[str]:
    """Questions that no model was trained on would be fairer still, but there are too few; these are not tuned to."""
    rows = corpus.read_tsv(corpus.data_path("unlabelled/questions.tsv"))
    return list(dict.fromkeys(row["question"] for row in rows if row["source"] != "opentrivia"))


def main() -> None:
    questions = real_questions()
    os.environ.update(PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1", HAYSTACK_TELEMETRY_ENABLED="False")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for part in sys.argv[1:] or ("commands", "apis", "memory"):
            {"commands": commands, "apis": apis, "memory": memory}[part](questions)


if __name__ == "__main__":
    main()
