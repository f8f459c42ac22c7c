"""Our pipeline against en_core_web_sm on QuestionBank: tags, speed, and head words against the gold trees'."""

import argparse
import time
from pathlib import Path
from statistics import fmean

import spacy
from nltk import Tree
from spacy.tokens import Doc

from qa_front import Analyzer
from qa_front.parse import pipeline
from qa_front.reading import make_reader
from qa_front.rules.layers import layered
from qa_front.text.normalization import normalize
from tools import corpus


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rival", type=Path, help="folder of en_core_web_sm")
    rows = corpus.read_jsonl(corpus.data_path("parses/questionbank.jsonl"))
    rules = layered([])
    trees = [Tree.fromstring(row["tree"]) for row in rows]
    gold_heads = list(map(Analyzer().head_word, trees))
    rival = spacy.load(parser.parse_args().rival, exclude=["ner", "lemmatizer", "attribute_ruler"])
    for name, nlp, given in (("ours", pipeline.load(), None), ("en_core_web_sm", rival, rival)):
        figures = []
        for case in (str, str.lower):
            docs = nlp.pipe(Doc(nlp.vocab, case(row["question"]).split()) for row in rows)
            pairs = (pair for doc, row in zip(docs, rows, strict=True) for pair in zip(doc, row["pos"], strict=True))
            figures.append(
                100 * fmean(token.tag_ == tag.replace("?", ".") for token, tag in pairs)
            )  # "?" is no Penn tag
        texts = [normalize(row["question"]) for row in rows]
        started = time.perf_counter()
        list(nlp.pipe(texts, batch_size=512))
        speed = len(texts) / (time.perf_counter() - started)
        heads = [r.head and r.question.words[r.head.word] for r in make_reader(rules, nlp=given).read_all(texts)]
        same = 100 * fmean(ours == gold for ours, gold in zip(heads, gold_heads, strict=True))
        print(
            f"{name}: tags {figures[0]:.1f}, in lower case {figures[1]:.1f}; {speed:,.0f}/s; same head word {same:.1f}"
        )


if __name__ == "__main__":
    main()
