import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from qa_front.cli import options
from qa_front.cli.terminal import (
    SOME_BAD,
    aligned,
    complain,
    progress,
    refuse_overwriting,
    write,
    write_lines,
    writing,
)
from qa_front.errors import InputError
from qa_front.files.output import shortened

if TYPE_CHECKING:
    from qa_front.evaluation.provenance import Provenance
    from qa_front.summary.overview import Summary

_SHARES_SHOWN = 12
_TOPICS_SHOWN = 20
_LONGEST_SHOWN = 90  # characters of a message


def summarize(
    file: Annotated[
        Path, typer.Argument(help="A log of messages, in any format that `classify -i` reads; - for a pipe.")
    ],
    style: Annotated[Literal["table", "json"], typer.Option("--format")] = "table",
    report: Annotated[Path | None, typer.Option(help="Also write an HTML page, with plots.")] = None,
    to_label: Annotated[
        Path | None, typer.Option(help="Also write the messages most worth labelling, to a new .xlsx, .csv or .tsv.")
    ] = None,
    pick: Annotated[int, typer.Option(min=1, max=2000, help="How many messages to pick for labelling.")] = 100,
    topics: Annotated[
        int | None, typer.Option(min=1, max=1000, help="How many topics; by default, as many as the messages suggest.")
    ] = None,
    rules: options.Rules = None,
    model: options.Model = None,
    encoder: options.Encoder = True,
    column: options.Column = None,
    encoding: options.Encoding = None,
) -> None:
    """Show what a log of messages asks, and which of them are worth labelling."""
    from qa_front.evaluation.provenance import Provenance
    from qa_front.files.questions import read_questions
    from qa_front.summary import overview, sheet
    from qa_front.summary.log import Log
    from qa_front.summary.report import render

    write_sheet = to_label and sheet.writer_for(to_label)
    _check_outputs(report, to_label, [file, *(rules or ())])
    table = read_questions(file, column=column, encoding=encoding)
    analyzer = options.analyzer(rules, model, encoder)
    provenance = Provenance.of(Path(table.name).name, analyzer, model, encoder=encoder)
    log = Log()
    with progress("messages") as advance:
        for rows, problems in log.read(table, analyzer):
            advance(rows)
            for problem in problems:
                complain(f"left out {problem}")
    if not log.messages:
        raise InputError(f"{table.name} holds no questions")
    sample = log.sample()
    with progress("topics", len(sample)) as advance:
        summary = overview.summarize(log, sample, analyzer.reader, topics=topics, picks=pick, advance=advance)
    if report:
        with writing(report):
            report.write_text(render(provenance, analyzer.rules, summary, log.problems), "utf-8", errors="replace")
    if to_label and write_sheet:
        with writing(to_label), to_label.open("xb") as output:
            output.write(write_sheet(summary))
    if style == "json":
        write(json.dumps(asdict(summary) | {"provenance": asdict(provenance)}, ensure_ascii=False) + "\n")
    else:
        write_lines(_lines(provenance, summary))
    if log.left_out:
        raise typer.Exit(SOME_BAD)


def _check_outputs(report: Path | None, to_label: Path | None, inputs: list[Path]) -> None:
    """Before the work, which takes minutes on a large log."""
    refuse_overwriting(report, inputs)
    if to_label and to_label.exists():
        raise InputError(f"{to_label} already exists, and may hold corrected labels; name another file")
    if report and to_label and report.resolve() == to_label.resolve():
        raise InputError("--report and --to-label need a file each")
    for path in filter(None, (report, to_label)):
        if path.is_dir() or not path.parent.is_dir():
            raise InputError(f"cannot write {path}: name a file in a folder that exists")


def _lines(provenance: "Provenance", summary: "Summary") -> Iterator[str]:
    from qa_front.summary.log import UNSURE_BELOW

    sample = f" (from a random sample of {summary.sampled:,})" * (summary.sampled < summary.messages)
    yield from aligned(
        [
            *provenance.facts,
            ("Messages", f"{summary.messages:,}" + f" (and {summary.left_out:,} left out)" * bool(summary.left_out)),
            ("Unsure", f"{summary.unsure / summary.messages:.1%} (a confidence below {UNSURE_BELOW})"),
            ("Topics", f"{len(summary.topics)}{sample}"),
        ]
    )
    sections = {"strategy": summary.strategies, "label": summary.labels, "form": summary.forms}
    for name, shares in (sections | {"focus word": summary.focus_words[:_SHARES_SHOWN]}).items():
        rows = [(row.name, f"{row.share:6.1%}", f"{row.messages:8,}") for row in shares[:_SHARES_SHOWN]]
        if rest := shares[_SHARES_SHOWN:]:
            share, count = sum(row.share for row in rest), sum(row.messages for row in rest)
            rows.append((f"({len(rest)} more)", f"{share:6.1%}", f"{count:8,}"))
        if rows:
            yield from ("", *aligned([(name, " share", "messages"), *rows]))
    topics: list[tuple[object, ...]] = [
        ("topic", " share", "messages", "unsure", "telling words, and a typical message")
    ]
    for topic in summary.topics[:_TOPICS_SHOWN]:
        typical = shortened(topic.typical[0].strip(), _LONGEST_SHOWN)
        topics += [
            (topic.number, f"{topic.share:6.1%}", f"{topic.messages:8,}", f"{topic.unsure_share:6.0%}", topic.name),
            ("", "", "", "", f'"{typical}"'),
        ]
    yield from ("", *aligned(topics))
    if smaller := summary.topics[_TOPICS_SHOWN:]:
        yield f"({len(smaller)} more: see --report or --format json)"
