"""The options that several commands share."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from qa_front.files import output

if TYPE_CHECKING:
    from qa_front.analyzer import Analyzer


def _day(text: str) -> date | None:
    from qa_front.files.days import given_day

    return given_day(text)


Questions = Annotated[
    list[str] | None,
    typer.Argument(help="Without these or -i, questions come from standard input.", show_default=False),
]
Input = Annotated[
    Path | None,
    typer.Option(
        "--input", "-i", help="Text, UIUC lines, CSV, TSV, JSON, JSON Lines (each also .gz), xlsx or Parquet."
    ),
]
Column = Annotated[
    str | None, typer.Option(help="The column of questions, unless it is called question, text or query.")
]
LabelColumn = Annotated[str | None, typer.Option(help="The column of labels, unless it is called label.")]
Today = Annotated[
    date | None,
    typer.Option(
        parser=_day, metavar="DATE|now", help='The day of asking, as YYYY-MM-DD. Without it, "last month" is no range.'
    ),
]
TodayColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="The column of each question's day; --today fills its blanks.")
]
HistoryColumn = Annotated[
    str | None, typer.Option(metavar="NAME", help="The column of earlier turns: a JSON list, or one turn.")
]
Encoding = Annotated[
    str | None, typer.Option(help="For a pipe that is not UTF-8, or a file that is not UTF-8, UTF-16 or cp1252.")
]
Format = Annotated[output.Format, typer.Option("--format")]
Rules = Annotated[
    list[Path] | None,
    typer.Option("--rules", metavar="PATH", help="A rule file or folder; repeat for more. See also QA_FRONT_RULES."),
]
Model = Annotated[Path | None, typer.Option("--model", help="The folder of a model from `qa-front train`.")]
Encoder = Annotated[bool, typer.Option(help="Give close calls a second opinion.")]
Lang = Annotated[str, typer.Option(help="Any language that spaCy can tokenise, such as vi.")]
Cost = Annotated[float | None, typer.Option(help="The C of an SVM or of logistic regression.")]


def analyzer(rules: list[Path] | None, model: Path | None, encoder: bool) -> "Analyzer":
    from qa_front.analyzer import Analyzer

    return Analyzer(rules=rules or (), model=model, encoder=encoder)
