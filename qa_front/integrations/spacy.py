"""spaCy components. Every spaCy program imports this module, by entry point, so it loads nothing until asked."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch, registry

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


@Language.factory(
    "qa_front_parser", assigns=["token.tag", "token.pos", "token.lemma", "token.head", "token.dep", "doc.ents"]
)
def make_parser_component(nlp: Language, name: str) -> Callable[[Doc], Doc]:
    from qa_front.parse.pipeline import ParserComponent

    return ParserComponent()


@registry.tokenizers("qa_front.Tokenizer.v1")  # type: ignore[untyped-decorator]
def make_tokenizer() -> Callable[[Language], Callable[[str], Doc]]:
    from qa_front.parse.pipeline import Tokenizer

    return lambda nlp: Tokenizer(nlp.vocab)
