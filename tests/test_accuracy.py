"""The shipped models on the data that is not in the repository. These floors catch a break; they do not tune."""

import csv
import json
from statistics import fmean

import pytest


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
