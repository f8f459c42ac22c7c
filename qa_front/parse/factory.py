"""Registers our parser with spaCy. Every spaCy program imports this module, so it loads nothing until asked."""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc

PARSER = "qa_front_parser"


@Language.factory(
    PARSER,
    default_config={"cased": True, "lemmas": True},
    assigns=["token.tag", "token.pos", "token.lemma", "token.head", "token.dep", "doc.ents"],
)
def make_parser_component(nlp: Language, name: str, cased: bool, lemmas: bool) -> Callable[[Doc], Doc]:
    from qa_front.parse.component import ParserComponent

    return ParserComponent(cased=cased, lemmas=lemmas)
