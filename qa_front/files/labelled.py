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
    paths: Sequence[Path],
    *,
    uiuc_part: str,
    column: str | None = None,
    encoding: str | None = None,
    label_column: str | None = None,
) -> Examples:
    return examples_of(
        [open_table(path, uiuc_part, column, encoding, labelled=True) for path in paths], label_column=label_column
    )


def open_table(path: Path, uiuc_part: str, column: str | None, encoding: str | None, *, labelled: bool) -> Table:
    if str(path) == UIUC:
        return _uiuc(uiuc_part)
    return read_questions(path, column=column, encoding=encoding, labelled=labelled)


def examples_of(tables: Sequence[Table], *, need_labels: bool = True, label_column: str | None = None) -> Examples:
    examples = Examples([], [], [])
    wanted = label_column or "label"
    for table in tables:
        name = next((name for name in table.columns if column_key(name) == column_key(wanted)), None)
        if name is None and (need_labels or label_column):
            others = ", ".join(map(repr, table.columns[:20])) or "none"
            raise InputError(
                f"{table.name} has no column called {wanted} (beside the questions it has {others}); "
                "name the column of labels with --label-column"
            )
        for row in table.rows:
            question, cell = checked(row.question), row.others.get(name or "")
            labels = _labels_in(cell)
            problem = (
                row.error
                or (not isinstance(question, str) and question)
                or (labels is None and "a label must be text, or a list of texts")
                or (name and not labels and "the label is empty")
            )
            if problem:
                examples.problems.append(f"{table.name}:{row.line}: {problem}")
            else:
                examples.questions.append(row.question)
                examples.accepted.append(labels or [])
    if not examples.questions:
        raise InputError(examples.problems[0] if examples.problems else f"{tables[0].name} holds no questions")
    return examples


def _labels_in(cell: object) -> list[str] | None:
    """A list reads as "A|B" does. None for a cell that cannot hold labels."""
    items = cell if isinstance(cell, list) else [cell]
    if any(isinstance(item, list | dict) for item in items):
        return None
    parts = (part for item in items if item is not None for part in str(item).split("|"))
    return list(filter(None, (":".join(map(str.strip, normalize(part).split(":"))) for part in parts)))


def _uiuc(part: str) -> Table:
    from nltk.corpus import qc

    try:
        pairs = list(qc.tuples(f"{part}.txt"))
    except LookupError as error:
        raise InputError("NLTK's qc corpus is not installed; run: python -m nltk.downloader qc") from error
    except OSError as error:
        raise InputError(f"NLTK cannot read its qc corpus: {error}") from error
    return Table(UIUC, ["label"], (Row(i, question, {"label": label}) for i, (label, question) in enumerate(pairs, 1)))
