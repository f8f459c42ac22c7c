"""Groups the lexicon's words by their vectors, so that what the SVM learns of one word carries over to its like."""

import argparse
from pathlib import Path

import numpy as np
import spacy
from sklearn.cluster import MiniBatchKMeans
from sklearn.preprocessing import normalize

from tools import corpus

CLUSTERS = (200, 1200)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vectors", type=Path, help="folder of en_core_web_lg")
    vocab = spacy.load(parser.parse_args().vectors).vocab
    words = (corpus.SHIPPED / "parser" / "lexicon.txt").read_text(encoding="utf-8").lower().split()
    vectors = normalize([vocab.get_vector(word) for word in ["<unknown word>", *words]])
    frequent = vectors[1:30_000]  # the rest are too rare to deserve clusters of their own
    columns = [
        MiniBatchKMeans(count, init="random", batch_size=4096, n_init=1, random_state=corpus.SEED)
        .fit(frequent)
        .predict(vectors)
        for count in CLUSTERS
    ]
    np.save(corpus.SHIPPED / "clusters.npy", (np.stack(columns, 1) + 1).astype(np.uint16) * vectors.any(1)[:, None])


if __name__ == "__main__":
    main()
