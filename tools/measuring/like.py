"""What a rule with `like:` finds of an intent, from a few of its examples, and how often it fires wrongly."""

import argparse
from statistics import fmean

from qa_front import Analyzer
from qa_front.classification.meaning import ExampleGroup, Meanings
from qa_front.rules.schema import MIN_SIMILARITY
from tools import corpus
from tools.measuring.own_labels import banking

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--test", action="store_true", help="Score on banking77's test file, not its dev file.")
    reader, encode = Analyzer().reader, Meanings(None)
    rows = banking("test" if parser.parse_args().test else "dev")
    rows += [corpus.Row(row.question) for row in corpus.uiuc()[:500]]
    vectors = encode(reader.read_all([row.question for row in rows]))
    for count in (1, 3, 5):
        similarities: dict[str, list[float]] = {"its intent": [], "other intents": [], "off topic": []}
        for intent in sorted({row.label for row in rows} - {""}):
            examples = [row.question for row in banking("5") if row.label == intent][:count]
            group = ExampleGroup(reader.read_all(examples), encode)
            for row, vector in zip(rows, vectors, strict=True):
                kind = "its intent" if row.label == intent else "other intents" if row.label else "off topic"
                similarities[kind].append(group.likeness(vector).similarity)
        for least in (MIN_SIMILARITY - 0.1, MIN_SIMILARITY, MIN_SIMILARITY + 0.1):
            shares = (f"{kind} {100 * fmean(s >= least for s in own):.2f}" for kind, own in similarities.items())
            print(f"{count} examples, min_similarity {least:.2f}: fires on {', '.join(shares)}", flush=True)
