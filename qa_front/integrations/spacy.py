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


class AnalyzerComponent:
    """Sets `doc._.qa_front` to the analysis's `to_dict()`, or to `{"question", "label": None, "error"}`."""

    def __init__(self, analyzer: "Analyzer") -> None:
        self.analyzer = analyzer

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 512) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            for doc, row in zip(batch, self.analyzer.to_dicts([doc.text for doc in batch]), strict=True):
                doc._.qa_front = row
                yield doc


@Language.factory("qa_front", default_config={"rules": [], "model": None, "encoder": True}, assigns=["doc._.qa_front"])
def make_analyzer_component(
    nlp: Language, name: str, rules: list[str], model: str | None, encoder: bool
) -> AnalyzerComponent:
    from qa_front.analyzer import Analyzer

    return AnalyzerComponent(Analyzer(rules=rules, model=model, encoder=encoder))
