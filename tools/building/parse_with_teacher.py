"""Tags, dependencies and entities from en_core_web_trf, for our parser to learn from."""

import argparse
import json
import random
from pathlib import Path

import spacy
import torch
from spacy.tokens import Doc

from qa_front.parse.pipeline import passage_parser
from qa_front.rules.layers import layered
from qa_front.text.normalization import normalize
from qa_front.text.spelling import Speller
from tools import corpus

UNLABELLED = 55_000
SHARD = 4_000


def texts_by_kind() -> dict[str, list[str]]:
    rng = random.Random(corpus.SEED)
    held_out = corpus.evaluation_keys()
    held_out |= {
        corpus.key(row["question"]) for row in corpus.read_jsonl(corpus.data_path("parses/questionbank.jsonl"))
    }
    splitter = spacy.blank("en")
    splitter.add_pipe("sentencizer")
    passages = [row["text"] for row in corpus.read_jsonl(corpus.data_path("qa/squad_tune_passages.jsonl"))]
    public = corpus.uiuc() + corpus.labelled(corpus.data_path("labelled/public_train.tsv"))
    public += rng.sample(
        [row for row in corpus.labelled(corpus.data_path("unlabelled/questions.tsv")) if len(row.question) < 160],
        UNLABELLED,
    )
    rng.shuffle(public)
    written = [row for row in corpus.written() if row.need != "foreign"]
    return {
        "public": [row.question for row in public if corpus.key(row.question) not in held_out],
        "passages": [sentence.text for doc in splitter.pipe(passages) for sentence in doc.sents],
        "written": [row.question for row in written if corpus.key(row.question) not in held_out],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teacher", type=Path, help="folder of en_core_web_trf")
    parser.add_argument("--kinds", nargs="+", default=["public", "passages", "written"])
    args = parser.parse_args()
    nlp = spacy.load(args.teacher, exclude=["lemmatizer", "attribute_ruler"])
    speller = Speller(layered([]).spellings)
    folder = corpus.BUILD / "parses"
    folder.mkdir(parents=True, exist_ok=True)
    texts = texts_by_kind()
    for kind in args.kinds:
        for start in range(0, len(texts[kind]), SHARD):
            shard = folder / f"{kind}-{start:06}.jsonl"
            if shard.exists():
                continue
            sentences = [
                passage_parser().words(speller.respell(normalize(text))[0])
                for text in texts[kind][start : start + SHARD]
            ]
            docs = (Doc(nlp.vocab, words) for words in sorted(sentences, key=len) if 0 < len(words) <= 80)
            with torch.autocast("cpu", dtype=torch.bfloat16):
                rows = [
                    {
                        "words": [token.text for token in doc],
                        "tags": [token.tag_ for token in doc],
                        "heads": [token.head.i for token in doc],
                        "deps": [token.dep_ for token in doc],
                        "ents": [f"{token.ent_iob_}-{token.ent_type_}".rstrip("-") for token in doc],
                    }
                    for doc in nlp.pipe(docs, batch_size=64)
                ]
            shard.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
            print(shard.name, flush=True)


if __name__ == "__main__":
    main()
