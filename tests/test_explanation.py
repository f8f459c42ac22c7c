import json

import pytest


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ("What is Australia's national flower?", "Asks for a plant, because “flower” is a kind of plant."),
        ("Which flowers grow in the shade?", "Asks for a plant, because “flower” is a kind of plant."),
        ("Which city is the largest?", "Asks for a city, because "),
        ("When did Tesla die?", "Asks for a date, chiefly because of “when"),
        ("Is Paris in France?", "Asks for a yes or a no"),
        ("My laptop keeps crashing after the update.", "Reports a problem"),
        ("¿Dónde está la estación de tren más cercana?", "Is not in English"),
    ],
)
def test_the_reason_is_in_plain_words(analyzer, message, reason):
    assert analyzer.explain(message).reason.startswith(reason)


def test_the_reason_names_a_deciding_rule(with_rules):
    analyzer = with_rules("patterns: [{id: vans, regex: van, label: ENTY:veh}]\nfocus_labels: {sku: ENTY:product}")
    assert analyzer.explain("when is the van due").reason == "Asks for a vehicle, because the rule vans matched."
    assert analyzer.explain("which sku is it").reason.endswith("your focus_labels say so of “sku”.")


def test_the_hypernyms_agree_with_the_label(cli):
    shown = json.loads(cli("explain", "What is the capital of Peru?", "--format", "json").out)
    assert "location.n.01" in shown["hypernyms"]
    assert shown["label_description"]
    assert shown["borrowed"] == []


def test_the_need_and_the_parts_are_printed(cli):
    assert "troubleshoot" in cli("explain", "My laptop keeps crashing after the update.").out.split("Need")[1]
