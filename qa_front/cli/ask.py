from pathlib import Path
from typing import Annotated

import typer

from qa_front.cli import options
from qa_front.files.output import Layout


def ask(
    docs: Annotated[
        Path, typer.Option(help="A text, Markdown, HTML or reST file, a folder of them, or JSON Lines (id, text).")
    ],
    questions: options.Questions = None,
    file: options.Input = None,
    hints: Annotated[bool, typer.Option(help="Use the analysis to search and to pick the answer.")] = True,
    style: options.Format = "table",
    rules: options.Rules = None,
    model: options.Model = None,
    encoder: options.Encoder = True,
    column: options.Column = None,
    today: options.Today = None,
    today_column: options.TodayColumn = None,
    history_column: options.HistoryColumn = None,
    encoding: options.Encoding = None,
) -> None:
    """Find each question's answer in your documents."""
    from qa_front.cli import rows
    from qa_front.files.context import with_context
    from qa_front.retrieval.bm25 import BM25Retriever

    retriever = BM25Retriever.from_path(docs, hints=hints)
    analyzer = options.analyzer(rules, model, encoder)
    table = rows.open_input(questions, file, column, encoding)
    table = with_context(table, today=today, today_column=today_column, history_column=history_column)
    layout = Layout(style, table.columns, analyzer.classifier.labels, answers=True, history_column=history_column)
    rows.run(rows.Job(analyzer, layout, retriever), table)
