from typing import Annotated

import typer

from qa_front.cli import options
from qa_front.files.output import Layout

_MOST_JOBS = 61  # the limit of a process pool on Windows


def classify(
    questions: options.Questions = None,
    file: options.Input = None,
    style: options.Format = "table",
    rules: options.Rules = None,
    model: options.Model = None,
    encoder: options.Encoder = True,
    jobs: Annotated[int, typer.Option(min=1, max=_MOST_JOBS, help="How many processes to use.")] = 1,
    column: options.Column = None,
    today: options.Today = None,
    today_column: options.TodayColumn = None,
    history_column: options.HistoryColumn = None,
    encoding: options.Encoding = None,
) -> None:
    """Say what kind of answer each question wants."""
    from qa_front.cli import rows
    from qa_front.files.context import with_context

    analyzer = options.analyzer(rules, model, encoder)
    table = rows.open_input(questions, file, column, encoding)
    table = with_context(table, today=today, today_column=today_column, history_column=history_column)
    layout = Layout(style, table.columns, analyzer.classifier.labels, history_column=history_column)
    rows.run(rows.Job(analyzer, layout), table, jobs)
