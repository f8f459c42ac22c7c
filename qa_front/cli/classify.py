from typing import Annotated

import typer

from qa_front.cli import options
from qa_front.files.output import Layout


def classify(
    questions: options.Questions = None,
    file: options.Input = None,
    style: options.Format = "table",
    rules: options.Rules = None,
    model: options.Model = None,
    encoder: options.Encoder = True,
    jobs: Annotated[int, typer.Option(min=1, max=61, help="How many processes to use.")] = 1,
    column: options.Column = None,
    encoding: options.Encoding = None,
) -> None:
    """Say what kind of answer each question wants."""
    from qa_front.cli import rows

    analyzer = options.analyzer(rules, model, encoder)
    table = rows.open_input(questions, file, column, encoding)
    rows.run(rows.Job(analyzer, Layout(style, table.columns)), table, jobs)
