"""Groups the lexicon's words by their vectors, so that what the SVM learns of one word carries over to its like."""

import argparse
from pathlib import Path

import numpy as np
import spacy
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize

from tools import corpus

CLUSTERS = (200, 1200)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vectors", type=Path, help="folder of en_core_web_lg")
    vocab = spacy.load(parser.parse_args().vectors).vocab
    words = (corpus.SHIPPED / "parser" / "lexicon.txt").read_text(encoding="utf-8").lower().split()
    vectors = normalize([vocab.get_vector(word) for word in ["<unknown word>", *words]])
    known = vectors.any(axis=1)
    vectors = normalize(vectors - vectors[known].mean(axis=0))  # or the common words all fall into a few clusters
    frequent = vectors[known][:25_000]  # the rest are too rare to deserve clusters of their own
    columns = []
    for count in CLUSTERS:
        centres = KMeans(count, init="random", n_init=1, max_iter=20, random_state=corpus.SEED).fit(frequent)
        columns.append((vectors @ normalize(centres.cluster_centers_).T).argmax(axis=1))
    # A cluster goes by the rank of a common and typical word, which names it in explanations.
    table = np.zeros((len(vectors), len(CLUSTERS)), np.uint32)
    for position, column in enumerate(columns):
        for cluster in set(column[known]):
            members = np.flatnonzero(known & (column == cluster))
            table[members, position] = members[(vectors[members[:25]] @ vectors[members].mean(axis=0)).argmax()]
    np.save(corpus.SHIPPED / "clusters.npy", table)


if __name__ == "__main__":
    main()
