"""The analyzer as a spaCy component. Every spaCy program imports this module, so it loads nothing until asked."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

if TYPE_CHECKING:
    from qa_front.analyzer import Analyzer

# Plain data, so that it survives DocBin and n_process.
Doc.set_extension("qa_front", default=None, force=True)
Doc.set_extension("qa_front_history", default=None, force=True)
Doc.set_extension("qa_front_today", default=None, force=True)


class AnalyzerComponent:
    """Sets `doc._.qa_front` to the analysis's `to_dict()`, or to `{"question", "label": None, "error"}`.

    It reads `doc._.qa_front_history` and `doc._.qa_front_today`. `today`, YYYY-MM-DD or "now", is for docs with no day.
    """

    def __init__(self, analyzer: "Analyzer", today: str | None = None) -> None:
        self.analyzer = analyzer
        self.today = today

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 512) -> Iterator[Doc]:
        from qa_front.files.days import given_day
        from qa_front.integrations.cells import analyze_cells

        for batch in minibatch(docs, batch_size):
            cells = [(doc.text, doc._.qa_front_history, doc._.qa_front_today) for doc in batch]
            for doc, row in zip(batch, analyze_cells(self.analyzer, cells, given_day(self.today)), strict=True):
                doc._.qa_front = row
                yield doc


@Language.factory(
    "qa_front", default_config={"rules": [], "model": None, "encoder": True, "today": None}, assigns=["doc._.qa_front"]
)
def make_analyzer_component(
    nlp: Language, name: str, rules: list[str], model: str | None, encoder: bool, today: str | None
) -> AnalyzerComponent:
    from qa_front.analyzer import Analyzer

    return AnalyzerComponent(Analyzer(rules=rules, model=model, encoder=encoder), today)
