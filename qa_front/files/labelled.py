"""Questions with their labels, for training and evaluation."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from qa_front.errors import InputError
from qa_front.files.questions import read_questions
from qa_front.files.tables import Row, Table, column_key
from qa_front.text.normalization import normalize
from qa_front.text.question import checked

UIUC = "uiuc"  # in place of a file: NLTK's `qc` corpus


class Examples(NamedTuple):
    questions: list[str]
    accepted: list[list[str]]  # a file may accept several labels, as "HUM:ind|HUM:gr"
    problems: list[str]  # one line for each row that was left out

    @property
    def labels(self) -> list[str]:
        return [labels[0] for labels in self.accepted]

    def spelled_as(self, known: Iterable[str]) -> "Examples":
        """Labels that differ only in case become one: a known label, or else the commonest spelling."""
        counts = Counter(label for labels in self.accepted for label in labels)
        spelling = {label.casefold(): label for label, _ in reversed(counts.most_common())}
        spelling |= {label.casefold(): label for label in known}
        return self._replace(accepted=[[spelling[label.casefold()] for label in labels] for labels in self.accepted])


def read_examples(
    paths: Sequence[Path], *, uiuc_part: str, column: str | None = None, encoding: str | None = None
) -> Examples:
    return examples_of([open_table(path, uiuc_part, column, encoding, labelled=True) for path in paths])


def open_table(path: Path, uiuc_part: str, column: str | None, encoding: str | None, *, labelled: bool) -> Table:
    if str(path) == UIUC:
        return _uiuc(uiuc_part)
    return read_questions(path, column=column, encoding=encoding, labelled=labelled)


def label_column(table: Table) -> str | None:
    return next((name for name in table.columns if column_key(name) == "label"), None)


def examples_of(tables: Sequence[Table], *, need_labels: bool = True) -> Examples:
    examples = Examples([], [], [])
    for table in tables:
        name = label_column(table)
        if name is None and need_labels:
            raise InputError(f"{table.name} has no column called label")
        for row in table.rows:
            question, cell = checked(row.question), row.others.get(name or "")
            labels = (
                []
                if cell is None
                else [":".join(map(str.strip, normalize(part).split(":"))) for part in str(cell).split("|")]
            )
            problem = (
                row.error
                or (not isinstance(question, str) and question)
                or (name and not any(labels) and "the label is empty")
            )
            if problem:
                examples.problems.append(f"{table.name}:{row.line}: {problem}")
            else:
                examples.questions.append(row.question)
                examples.accepted.append(list(filter(None, labels)))
    if not examples.questions:
        raise InputError(examples.problems[0] if examples.problems else f"{tables[0].name} holds no questions")
    return examples


def _uiuc(part: str) -> Table:
    from nltk.corpus import qc

    try:
        pairs = qc.tuples(f"{part}.txt")
    except LookupError as error:
        raise InputError("NLTK's qc corpus is not installed; run: python -m nltk.downloader qc") from error
    return Table(UIUC, ["label"], (Row(i, question, {"label": label}) for i, (label, question) in enumerate(pairs, 1)))
