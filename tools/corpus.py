"""The data that the shipped models are built from. docs/rebuilding.md lists the files."""

import csv
import gc
import json
import os
import random
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from nltk.corpus import udhr, wordnet

from qa_front.analysis import FORMS, NEEDS
from qa_front.classification.shipped_model import ASKS, task_columns
from qa_front.lexicon import words as lexicon
from qa_front.reading import Reading, make_reader
from qa_front.rules.layers import layered
from qa_front.text.normalization import digest

ROOT = Path(__file__).parent.parent
OWN_DATA = ROOT / "tools" / "data"
SHIPPED = ROOT / "qa_front" / "data"
BUILD = Path(os.environ.get("QA_FRONT_BUILD", ROOT / "build"))
SEED = 0
CALIBRATION_SHARE = 0.06
CHAT_SOURCES = ("ubuntu", "chatbot")  # the hardest messages, and the fewest
MESSAGE_SOURCES = (*CHAT_SOURCES, "banking", "nfcats", "stackoverflow")


class Row(NamedTuple):
    """A field that is not known is empty. In a dev file, "|" separates values that are both accepted."""

    question: str
    label: str = ""
    form: str = ""
    source: str = ""
    need: str = ""
    asks: str = ""


def data_path(name: str) -> Path:
    if "QA_FRONT_DATA" not in os.environ:
        raise SystemExit("Set QA_FRONT_DATA to the data folder: see docs/rebuilding.md.")
    return Path(os.environ["QA_FRONT_DATA"]) / name


def read_tsv(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def read_jsonl(path: Path) -> list[Any]:
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def key(question: str) -> str:
    return f"{digest(question):012x}"


def uiuc(name: str = "train_5500") -> list[Row]:
    lines = data_path(f"uiuc/{name}.label").read_text(encoding="latin-1").splitlines()
    return [Row(question, label, source="uiuc") for label, question in (line.split(" ", 1) for line in lines)]


def labels() -> list[str]:
    """In the order of the columns of the SVM and of the encoder."""
    return sorted({"-"} | {row.label for row in uiuc()})


def labelled(path: Path) -> list[Row]:
    return [Row(source=path.stem, question="")._replace(**_fields(row)) for row in read_tsv(path)]


def _fields(row: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in row.items() if name in Row._fields}


def written() -> list[Row]:
    """Our model-written files. They spell a line break as in Python."""
    rows = [row for path in sorted(OWN_DATA.glob("written_*.tsv")) for row in labelled(path)]
    return [row._replace(question=row.question.replace(r"\n", "\n")) for row in rows]


def wrappers(name: str) -> list[str]:
    """Greetings and signatures, with {} where the question goes."""
    return [row["wrapper"].replace(r"\n", "\n") for row in read_tsv(OWN_DATA / name)]


def with_our_labels(rows: list[Row]) -> list[Row]:
    """labels_by_digest.tsv labels other people's texts without holding them. It overrides their own files."""
    given = {row["digest"]: _fields(row) for row in read_tsv(OWN_DATA / "labels_by_digest.tsv")}
    return [row._replace(**given.get(key(row.question), {})) for row in rows]


@cache
def evaluation_keys() -> frozenset[str]:
    rows = labelled(data_path("labelled/dev.tsv")) + labelled(data_path("messages/dev.tsv")) + uiuc("TREC_10")
    return frozenset(key(row.question) for row in rows)


def without_accents(text: str) -> str:
    return unicodedata.normalize("NFKD", text.replace("đ", "d").replace("Đ", "D")).encode("ascii", "ignore").decode()


def not_english() -> list[Row]:
    """Pieces of the Universal Declaration of Human Rights in other languages, and random letters."""
    rng = random.Random(SEED)
    texts = []
    for name in udhr.fileids():
        if name.endswith(("Latin1", "Latin2", "UTF8")) and not re.search("English|Scots|Pidgin", name):
            words = udhr.raw(name).split()
            starts = rng.sample(range(len(words)), min(len(words), 6))
            texts += [" ".join(words[start : start + rng.randint(3, 12)])[:90] for start in starts]
    texts += [row.question for row in written() if row.need == "foreign"]
    texts += [without_accents(text) for text in texts if rng.random() < 0.6]
    noise = ["?", "...", "???", "!", "🙂", "-", "#", "* * *"]
    for keys in ("asdfghjkl", "qwertyuiop", "zxcvbnmsdf", "abcdefghijklmnopqrstuvwxyz", "abcxyzqk0123456789#$%&*") * 70:
        words = ["".join(rng.choices(keys, k=rng.randint(4, 9))) for _ in range(rng.randint(1, 5))]
        noise.append(" ".join(words))
    needs = [(text, "foreign") for text in texts if text.strip()] + [(text, "none") for text in noise]
    return [Row(text, "-", "other", "not_english", need, "0") for text, need in needs]


def bare_words() -> list[Row]:
    """Without these, an unknown word alone would look like gibberish, and an acronym in lower case like a word."""
    rng = random.Random(SEED)
    lemmas = [(lemma.name(), synset) for synset in wordnet.all_synsets("n") for lemma in synset.lemmas()]
    rare = sorted({n for n, _ in lemmas if n.isalpha() and n.islower() and not lexicon.english().rank(n)})
    rows = [Row(noun, "DESC:def", "keywords", "template") for noun in rng.sample(rare, 500)]
    words = (SHIPPED / "parser" / "lexicon.txt").read_text(encoding="utf-8").split()
    for acronym in (word for word in words if re.fullmatch("[A-Z]{3,6}", word) and not re.fullmatch("[IVX]+", word)):
        if rng.random() < 0.4:
            opening = rng.choice(["what is"] * 4 + ["whats", "what is the", "what is a"])
            rows.append(Row(f"{opening} {rng.choice([acronym, acronym.lower()])}", "ABBR:exp", "single", "template"))
    # Nor may a bare name look like another language.
    names = {n.replace("_", " "): s.lexname() for n, s in lemmas if s.instance_hypernyms() and n.count("_") in (1, 2)}
    for name in rng.sample(sorted(names), 900):
        label = "HUM:desc" if names[name] == "noun.person" else "DESC:def"
        rows.append(Row(name, label, "keywords", "template"))
    return rows


def one_or_several(row: Row) -> str:
    return row.asks and ASKS[row.asks > "1"]


def read(rows: Sequence[Row]) -> Iterator[Reading]:
    """As the analyzer reads them."""
    reader = make_reader(layered([]).checked(), mend_typos=True)
    gc.disable()  # it would walk every reading again and again
    for start in range(0, len(rows), 2048):
        yield from reader.read_all([row.question for row in rows[start : start + 2048]])
    gc.enable()


@cache
def teacher_scores() -> dict[str, np.ndarray]:
    """By each text's key: the logits of the labels, the forms, the needs, and of asking one thing or several."""
    saved = np.load(BUILD / "teacher_scores.npz")
    return dict(zip(saved["keys"].tolist(), saved["scores"], strict=True))


def teacher_labelled() -> list[Row]:
    names, rows = labels(), []
    for row in split().unlabelled:
        label, form, need, asks = (teacher_scores()[key(row.question)][task].argmax() for task in task_columns(names))
        need = NEEDS[need] if FORMS[form] == "other" else ""
        rows.append(row._replace(label=names[label], form=FORMS[form], need=need, asks=str(1 + asks)))
    return rows


def distinct(rows: list[Row], excluded: frozenset[str]) -> list[Row]:
    first = {key(row.question): row for row in reversed(rows)}
    return [row for seen, row in reversed(first.items()) if seen not in excluded]


class Corpus(NamedTuple):
    """No text is in two parts, or in an evaluation file."""

    training: list[Row]
    calibration: list[Row]  # no model trains on these
    unlabelled: list[Row]


@cache
def split() -> Corpus:
    public = labelled(data_path("messages/train.tsv")) + labelled(data_path("labelled/public_train.tsv"))
    messages, questions = (
        labelled(data_path(name)) for name in ("messages/unlabelled.tsv", "unlabelled/questions.tsv")
    )
    everything = with_our_labels(uiuc() + public + written() + messages + questions) + not_english() + bare_words()
    rows = distinct(sorted(everything, key=lambda row: not row.label), evaluation_keys())
    # Not our labelled `questions`: they were all picked for being hard, and would make the model too modest.
    eligible = {row.question for row in public + messages}
    parts = Corpus([], [], [])
    for row in rows:
        if row.label:
            held = row.question in eligible and digest(row.question) < CALIBRATION_SHARE * 16**12
            (parts.calibration if held else parts.training).append(row)
        elif row.source != "opentrivia" or len(row.question) < 70:  # the rest of it is long and repetitive
            parts.unlabelled.append(row)
    return parts
