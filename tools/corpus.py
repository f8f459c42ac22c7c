"""The data that the shipped models are built from. docs/rebuilding.md lists the files."""

import csv
import json
import os
import random
import re
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

from nltk.corpus import udhr, wordnet

from qa_front import lexicon
from qa_front.text import digest

ROOT = Path(__file__).parent.parent
OWN_DATA = ROOT / "tools" / "data"
SHIPPED = ROOT / "qa_front" / "data"
BUILD = Path(os.environ.get("QA_FRONT_BUILD", ROOT / "build"))
SEED = 0
CALIBRATION_SHARE = 0.06


class Row(NamedTuple):
    question: str
    label: str
    form: str  # empty for UIUC, which has no forms
    source: str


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
    return [Row(question, label, "", "uiuc") for label, question in (line.split(" ", 1) for line in lines)]


def labels() -> list[str]:
    """In the order of the columns of the SVM and of the encoder."""
    return sorted({"-"} | {row.label for row in uiuc()})


def labelled(path: Path) -> list[Row]:
    return [Row(row["question"], row["label"], row["form"], row.get("source", path.stem)) for row in read_tsv(path)]


def unlabelled() -> list[Row]:
    return [Row(row["question"], "", "", row["source"]) for row in read_tsv(data_path("unlabelled/questions.tsv"))]


def written() -> list[Row]:
    return [row for path in sorted(OWN_DATA.glob("written_*.tsv")) for row in labelled(path)]


def evaluation_keys() -> set[str]:
    return {key(row.question) for row in labelled(data_path("labelled/dev.tsv")) + uiuc("TREC_10")}


def model_labelled() -> list[Row]:
    """The unlabelled questions that have labels in labels_by_digest.tsv, which holds none of their text."""
    labels = {row["digest"]: row for row in read_tsv(OWN_DATA / "labels_by_digest.tsv")}
    found = ((row, labels.get(key(row.question))) for row in unlabelled())
    return [row._replace(label=given["label"], form=given["form"]) for row, given in found if given]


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
    texts += [row.question for row in labelled(OWN_DATA / "written_foreign.tsv")]
    texts += [without_accents(text) for text in texts if rng.random() < 0.6]
    for keys in ("asdfghjkl", "qwertyuiop", "zxcvbnmsdf", "abcdefghijklmnopqrstuvwxyz", "abcxyzqk0123456789#$%&*") * 70:
        texts.append(" ".join("".join(rng.choices(keys, k=rng.randint(4, 9))) for _ in range(rng.randint(1, 5))))
    texts += ["?", "...", "???", "!", "🙂", "-", "#", "* * *"]
    return [Row(text, "-", "other", "not_english") for text in texts if text.strip()]


def distinct(rows: list[Row], excluded: set[str]) -> list[Row]:
    first = {key(row.question): row for row in reversed(rows)}
    return [row for seen, row in reversed(first.items()) if seen not in excluded]


def training_and_calibration() -> tuple[list[Row], list[Row]]:
    """Every labelled question that is in no evaluation file. No model trains on the calibration part."""
    public = labelled(data_path("labelled/public_train.tsv"))
    rows = distinct(uiuc() + public + written() + model_labelled() + not_english(), evaluation_keys())
    # Not the digest-labelled questions: they were all picked for being hard, and would make the model too modest.
    eligible = {row.question for row in public + written()}
    held = {row for row in rows if row.question in eligible and digest(row.question) < CALIBRATION_SHARE * 16**12}
    return [row for row in rows if row not in held], [row for row in rows if row in held]


def for_distilling() -> list[Row]:
    """The training questions, then the unlabelled ones, less the long and repetitive part of OpenTriviaQA."""
    training, calibration = training_and_calibration()
    rest = [row for row in unlabelled() if row.source != "opentrivia" or len(row.question) < 70]
    return distinct(training + rest, evaluation_keys() | {key(row.question) for row in calibration})


def names(types: set[str]) -> list[str]:
    """The names of two or three words that the parser's teacher found."""
    found = set()
    for row in (row for shard in (BUILD / "parses").glob("public-*.jsonl") for row in read_jsonl(shard)):
        marked = " ".join(f"{mark}|{word}" for mark, word in zip(row["ents"], row["words"], strict=True))
        for match in re.finditer(r"B-(\w+)\|[A-Z][a-z]+(?: I-\w+\|[A-Z][a-z]+){1,2}(?= [OB]|$)", marked):
            if match[1] in types:
                found.add(re.sub(r"\S+\|", "", match[0]))
    return sorted(found)


def extra() -> list[Row]:
    """Questions for the encoder and the SVM that the teacher does not see: more model-written ones, and templates."""
    rng = random.Random(SEED)
    rows = [row for path in sorted(OWN_DATA.glob("extra_*.tsv")) for row in labelled(path)]
    # Rhetorical questions would teach that a short real one is small talk.
    rows = [row for row in rows if not (row.form == "other" and re.match("(?i)wh|how", row.question))]
    # Without these, an unknown word alone would look like gibberish, and an acronym in lower case like a word.
    nouns = sorted(lemma.name() for synset in wordnet.all_synsets("n") for lemma in synset.lemmas())
    rare = [noun for noun in nouns if noun.isalpha() and noun.islower() and not lexicon.english().rank(noun)]
    rows += [Row(noun, "DESC:def", "keywords", "template") for noun in rng.sample(rare, 500)]
    words = (SHIPPED / "parser" / "lexicon.txt").read_text(encoding="utf-8").split()
    for acronym in (word for word in words if re.fullmatch("[A-Z]{3,6}", word) and not re.fullmatch("[IVX]+", word)):
        if rng.random() < 0.4:
            opening = rng.choice(["what is"] * 4 + ["whats", "what is the", "what is a"])
            rows.append(Row(f"{opening} {rng.choice([acronym, acronym.lower()])}", "ABBR:exp", "single", "template"))
    # Nor may a bare name look like another language.
    people, things = names({"PERSON"}), names({"ORG", "WORK_OF_ART", "PRODUCT", "EVENT", "FAC", "GPE"})
    rows += [Row(name, "HUM:desc", "keywords", "template") for name in rng.sample(people, 500)]
    rows += [Row(name, "DESC:def", "keywords", "template") for name in rng.sample(things, 600)]
    calibration = training_and_calibration()[1]
    return distinct(rows, evaluation_keys() | {key(row.question) for row in for_distilling() + calibration})
