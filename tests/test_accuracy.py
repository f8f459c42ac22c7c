"""The shipped models, mostly on data that is not in the repository. These floors catch a break; they do not tune."""

import csv
import json
from pathlib import Path
from statistics import fmean
from zlib import crc32

import pytest

from qa_front import Analyzer
from qa_front.classification.shipped_model import shipped_model


@pytest.mark.parametrize(("options", "coarse", "fine"), [([], 0.95, 0.90), (["--no-encoder"], 0.925, 0.87)])
def test_labels_on_dev(cli, data, options, coarse, fine):
    result = json.loads(cli("evaluate", data / "labelled/dev.tsv", "--format", "json", *options).out)
    assert (result["questions"], result["seen_in_training"]) == (1700, 0)
    assert result["coarse_accuracy"] >= coarse
    assert result["fine_accuracy"] >= fine


def test_forms_and_focus_on_dev(analyzer, data):
    with (data / "labelled/dev.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    pairs = list(zip(analyzer.analyze_many(row["question"] for row in rows), rows, strict=True))
    assert fmean(analysis.form in row["form"].split("|") for analysis, row in pairs) >= 0.95
    assert fmean((analysis.focus or "-").lower() in row["focus"].split("|") for analysis, row in pairs) >= 0.92


def test_the_thesis_preset_gives_the_thesis_figures(cli, data):
    files = data / "uiuc/train_5500.label", data / "uiuc/TREC_10.label"
    rows = json.loads(cli("compare", *files, "--preset", "thesis", "--format", "json").out)
    figures = [row[key] for row in rows if row["weights"] == "binary" for key in ("coarse_accuracy", "fine_accuracy")]
    assert figures == pytest.approx([0.882, 0.802, 0.856, 0.738], abs=0.01)


def messages(data):
    with (data / "messages/dev.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.mark.parametrize(("encoder", "floor"), [(True, 0.895), (False, 0.84)])
def test_routes_on_messages(data, encoder, floor):
    rows = messages(data)
    analyses = Analyzer(encoder=encoder).analyze_many(row["question"] for row in rows)
    routes = [a.label or (a.form if a.form == "yes_no" else a.hints.strategy) for a in analyses]
    accepted = ["|".join([row["label"], row["form"], row["need"]]).split("|") for row in rows]
    assert fmean(map(list.__contains__, accepted, routes)) >= floor


def test_the_features_are_those_that_the_shipped_weights_were_trained_on(analyzer):
    """After a change to the features, the parse or the built-in rules, run tools.building.train_svm."""
    lines = (Path(__file__).parent / "fixtures/shipped_terms.jsonl").read_text("utf-8").splitlines()
    sums, texts = zip(*map(json.loads, lines), strict=True)
    terms = map(shipped_model().svm.featurizer.terms, analyzer.reader.read_all(texts))
    # Another processor may round a near tie in a parse the other way.
    assert sum(crc32("|".join(now).encode()) != then for now, then in zip(terms, sums, strict=True)) <= 2


def test_a_confident_label_of_a_message_is_nearly_always_right(analyzer, data):
    rows = [row for row in messages(data) if "-" not in row["label"]]
    pairs = zip(analyzer.analyze_many(row["question"] for row in rows), rows, strict=True)
    assert fmean([a.label in row["label"].split("|") for a, row in pairs if a.confidence >= 0.9]) >= 0.96
