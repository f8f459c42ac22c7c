"""How real messages are routed, beside the peers; and what wrappers, typos and an unseen source cost."""

import random
import re
import sys
from collections.abc import Sequence
from statistics import fmean

from tools import corpus
from tools.measuring import systems
from tools.measuring.accuracy import hits, share


def swapped(text: str, rng: random.Random) -> str:
    """With two neighbouring letters of one word swapped."""
    word = rng.choice(list(re.finditer("[A-Za-z]{3,}", text)) or [None])
    at = rng.randrange(word.start(), word.end() - 1) if word else len(text)
    return text[:at] + text[at : at + 2][::-1] + text[at + 2 :]


def robustness(classify: systems.Classify, rows: Sequence[corpus.Row]) -> str:
    rng = random.Random(corpus.SEED)
    wrappers = corpus.wrappers("wrappers.tsv")
    versions = {
        "as typed": str,
        "wrapped": lambda text: rng.choice(wrappers).replace("{}", text),
        "one typo": lambda text: swapped(text, rng),
    }
    fine = {name: hits(rows, classify([retype(row.question) for row in rows]))[1] for name, retype in versions.items()}
    return ", ".join(f"{name} {100 * fmean(right):.1f}" for name, right in fine.items())


def hold_out_each_source(dev: Sequence[corpus.Row]) -> None:
    """The SVM alone, trained on the labelled messages of all sources, and of all but one."""
    from tools.building.train_svm import train

    rows = [row for row in corpus.split().training if row.asks]
    readings, tests = list(corpus.read(rows)), list(corpus.read(dev))
    for left_out in ("nothing", "banking", "chatbot", "nfcats", "stackoverflow", "ubuntu"):
        kept = [i for i, row in enumerate(rows) if row.source != left_out]
        svm, _ = train([rows[i] for i in kept], [readings[i] for i in kept])
        print(f"without {left_out}: {by_source(systems.routes(svm.scores(tests), corpus.labels()), dev)}")


def by_source(routes: Sequence[str], rows: Sequence[corpus.Row]) -> str:
    right = [(row.source, systems.is_routed(route, row)) for route, row in zip(routes, rows, strict=True)]
    shares = {name: fmean(hit for source, hit in right if source == name) for name in sorted(dict(right))}
    return ", ".join(f"{name} {100 * value:.1f}" for name, value in shares.items())


def main() -> None:
    messages, questions = (corpus.labelled(corpus.data_path(f"{name}/dev.tsv")) for name in ("messages", "labelled"))
    if "--hold-out" in sys.argv:
        return hold_out_each_source(messages)
    contenders = {
        "qa-front": systems.ours(encoder=True),
        "qa-front, no encoder": systems.ours(encoder=False),
        **{name: systems.trained_peer(name, 1) for name in ("peer_uiuc", "peer_same_data")},
    }
    for name, classify in contenders.items():
        routes = classify([row.question for row in messages])
        print(f"{name}: routed {share(list(map(systems.is_routed, routes, messages)))}; {by_source(routes, messages)}")
        print(f"  fine accuracy on plain questions: {robustness(classify, questions)}")
    return None


if __name__ == "__main__":
    main()
