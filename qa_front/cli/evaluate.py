import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from qa_front.cli import options
from qa_front.cli.terminal import SOME_BAD, aligned, complain, finish, refuse_overwriting, write, write_lines, writing
from qa_front.errors import InputError

if TYPE_CHECKING:
    from qa_front.evaluation.metrics import Evaluation
    from qa_front.evaluation.provenance import Provenance


def evaluate(
    file: Annotated[Path, typer.Argument(help="Labelled questions, or `uiuc` for TREC-10 from NLTK's qc corpus.")],
    style: Annotated[Literal["table", "json"], typer.Option("--format")] = "table",
    report: Annotated[Path | None, typer.Option(help="Also write an HTML page, with every error.")] = None,
    min_accuracy: Annotated[
        float, typer.Option(help="Exit with status 1 if a smaller share of all the questions is right, such as 0.9.")
    ] = 0,
    rules: options.Rules = None,
    model: options.Model = None,
    encoder: options.Encoder = True,
    column: options.Column = None,
    label_column: options.LabelColumn = None,
    encoding: options.Encoding = None,
) -> None:
    """Measure accuracy and calibration on labelled questions."""
    from qa_front.evaluation import metrics
    from qa_front.evaluation.provenance import Provenance
    from qa_front.evaluation.report import render
    from qa_front.files.labelled import read_examples

    if not 0 <= min_accuracy <= 1:
        raise InputError(f"--min-accuracy is a share from 0 to 1, not {min_accuracy:g}; for 90%, write 0.9")
    refuse_overwriting(report, [file, *(rules or ())])
    examples = read_examples([file], uiuc_part="test", column=column, encoding=encoding, label_column=label_column)
    analyzer = options.analyzer(rules, model, encoder)
    provenance = Provenance.of(file.name, analyzer, model, encoder=encoder)
    answers = metrics.answer_all(analyzer, examples)
    result = metrics.evaluate(analyzer, answers)
    if report:
        page = render(provenance, analyzer, answers, result, examples.problems)
        with writing(report):
            report.write_text(page, encoding="utf-8", errors="replace")
    if style == "json":
        more = {"left_out": len(examples.problems), "provenance": asdict(provenance)}
        write(json.dumps(result.to_dict() | more, ensure_ascii=False) + "\n")
    else:
        write_lines(_lines(provenance, result, len(examples.problems)))
    for warning in result.warnings:
        complain(f"warning: {warning}")
    if too_low := result.accuracy < min_accuracy:
        right = round(result.accuracy * result.questions)
        complain(f"{right:,} of {result.questions:,} are right, which is below --min-accuracy {min_accuracy:g}")
    finish(examples.problems)
    if too_low:
        raise typer.Exit(SOME_BAD)


def _lines(provenance: "Provenance", result: "Evaluation", left_out: int) -> Iterator[str]:
    questions = f"{result.questions:,}" + f" (and {left_out:,} left out)" * bool(left_out)
    figures = [(name, f"{value:6.1%}  ({scope})") for name, value, scope in result.figures]
    yield from aligned([*provenance.facts, ("Questions", questions), *figures])
    classes = [
        (row["label"], *(f"{row[key]:.1%}" for key in ("precision", "recall", "f1")), int(row["support"]))
        for row in result.worst_first
    ]
    yield from ("", *aligned([("label", "precision", "recall", "F1", "questions"), *classes]))
    if result.confusions:
        confusions = [tuple(row.values()) for row in result.confusions]
        yield from ("", *aligned([("expected", "predicted", "count"), *confusions]))
