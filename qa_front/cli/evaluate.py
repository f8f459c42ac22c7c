import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from qa_front.cli import options
from qa_front.cli.terminal import aligned, complain, finish, refuse_overwriting, write, write_lines, writing

if TYPE_CHECKING:
    from qa_front.evaluation.metrics import Evaluation


def evaluate(
    file: Annotated[Path, typer.Argument(help="Labelled questions, or `uiuc` for TREC-10 from NLTK's qc corpus.")],
    style: Annotated[Literal["table", "json"], typer.Option("--format")] = "table",
    report: Annotated[Path | None, typer.Option(help="Also write an HTML page, with every error.")] = None,
    rules: options.Rules = None,
    model: options.Model = None,
    encoder: options.Encoder = True,
    column: options.Column = None,
    encoding: options.Encoding = None,
) -> None:
    """Measure accuracy and calibration on labelled questions."""
    from qa_front.evaluation import metrics
    from qa_front.evaluation.report import render
    from qa_front.files.labelled import read_examples

    refuse_overwriting(report, [file])
    examples = read_examples([file], uiuc_part="test", column=column, encoding=encoding)
    analyzer = options.analyzer(rules, model, encoder)
    answers = metrics.answer_all(analyzer, examples)
    result = metrics.evaluate(analyzer, answers)
    if report:
        with writing(report):
            report.write_text(render(file.name, analyzer, answers, result), encoding="utf-8")
    if style == "json":
        write(json.dumps(result.to_dict(), ensure_ascii=False) + "\n")
    else:
        write_lines(_lines(result))
    for warning in result.warnings:
        complain(f"warning: {warning}")
    finish(examples.problems)


def _lines(result: "Evaluation") -> Iterator[str]:
    within = "{:.1%}  (95% interval {:.1%} to {:.1%})".format
    untyped = (
        []
        if result.untyped_accuracy is None
        else [
            ("Untyped accuracy", f"{result.untyped_accuracy:.1%}  (the rows labelled -, which are not counted above)")
        ]
    )
    yield from aligned(
        [
            ("Questions", result.questions),
            ("Coarse accuracy", within(result.coarse_accuracy, *result.coarse_interval)),
            ("Fine accuracy", within(result.fine_accuracy, *result.fine_interval)),
            *untyped,
            ("Macro-F1", f"{result.macro_f1:.1%}"),
            ("Calibration error", f"{result.calibration_error:.1%}"),
        ]
    )
    classes = [
        (r["label"], *(f"{r[key]:.1%}" for key in ("precision", "recall", "f1")), int(r["support"]))
        for r in result.per_class
    ]
    yield from ("", *aligned([("label", "precision", "recall", "F1", "questions"), *classes]))
    if result.confusions:
        yield from (
            "",
            *aligned([("expected", "predicted", "count"), *(tuple(row.values()) for row in result.confusions)]),
        )
