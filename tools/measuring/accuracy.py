"""Accuracy of the shipped models and the peers: overall, by source, by confidence, and under other spellings."""

from collections.abc import Sequence
from statistics import fmean

from qa_front import Analyzer
from qa_front.analysis import NO_LABEL, coarse_of
from qa_front.evaluation.metrics import interval
from qa_front.text.normalization import normalize
from tools import corpus
from tools.measuring import systems


def share(hits: Sequence[bool]) -> str:
    low, high = interval(fmean(hits), len(hits))
    return f"{100 * fmean(hits):.1f} ({100 * low:.1f}–{100 * high:.1f})"


def hits(rows: Sequence[corpus.Row], routes: Sequence[str]) -> tuple[list[bool], list[bool]]:
    """Coarse and fine, over the questions that have a type."""
    labels = [route if ":" in route else NO_LABEL for route in routes]
    pairs = [(label, row.label.split("|")) for label, row in zip(labels, rows, strict=True) if row.label != "-"]
    return [coarse_of(label) in map(coarse_of, gold) for label, gold in pairs], [label in gold for label, gold in pairs]


def main() -> None:
    dev, trec, uiuc = corpus.labelled(corpus.data_path("labelled/dev.tsv")), corpus.uiuc("TREC_10"), corpus.uiuc()
    contenders = {
        "qa-front": systems.ours(encoder=True),
        "qa-front, no encoder": systems.ours(encoder=False),
        **{name: systems.trained_peer(name, 1) for name in ("peer_uiuc", "peer_same_data")},
        "TF-IDF + SVM": systems.tfidf([row.question for row in uiuc], [row.label for row in uiuc]),
    }
    sources = sorted({row.source for row in dev})
    by_source = [f"| System | {' | '.join(sources)} |"]
    print("| System | dev coarse | dev fine | TREC-10 coarse | TREC-10 fine |")
    for name, classify in contenders.items():
        on_dev, on_trec = (classify([normalize(row.question) for row in rows]) for rows in (dev, trec))
        print(f"| {name} | {' | '.join(map(share, (*hits(dev, on_dev), *hits(trec, on_trec))))} |")
        right = list(zip(hits(dev, on_dev)[1], (row.source for row in dev if row.label != "-"), strict=True))
        cells = [f"{100 * fmean(hit for hit, origin in right if origin == source):.1f}" for source in sources]
        by_source.append(f"| {name} | {' | '.join(cells)} |")
    print(*by_source, sep="\n")

    analyzer = Analyzer()
    analyses = list(analyzer.analyze_many(row.question for row in dev))
    print(f"Asked the encoder: {fmean(analysis.decided_by == 'encoder' for analysis in analyses):.1%}")
    typed = [
        (a.confidence, (a.label or NO_LABEL) in row.label.split("|"))
        for a, row in zip(analyses, dev, strict=True)
        if row.label != "-"
    ]
    for least in (0, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99):
        kept = [right for confidence, right in typed if confidence >= least]
        print(f"| {least} | {100 * len(kept) / len(typed):.1f} | {100 * fmean(kept):.1f} |")

    cased, lower = (
        contenders["qa-front"]([retype(row.question) for row in trec])
        for retype in (str, lambda q: q.lower().rstrip(" ?"))
    )
    changed = fmean(a != b and ":" in a + b for a, b in zip(cased, lower, strict=True))
    print(f"TREC-10 labels that change in lower case: {changed:.1%}")
    vietnamese = [row["question"] for row in corpus.read_tsv(corpus.data_path("vietnamese/test.tsv"))]
    for name, texts in (("with", vietnamese), ("without", map(corpus.without_accents, vietnamese))):
        labelled = fmean(bool(a.label) and a.confidence >= 0.5 for a in analyzer.analyze_many(texts))
        print(f"Vietnamese {name} accents, labelled at 0.5 or more: {labelled:.1%}")


if __name__ == "__main__":
    main()
