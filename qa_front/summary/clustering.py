"""Groups messages by meaning. The constants were chosen on banking77's training and dev files, and on parts of them."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn import config_context
from sklearn.metrics import pairwise_distances_argmin, silhouette_score
from sklearn.neighbors import kneighbors_graph
from sklearn.preprocessing import normalize

from qa_front.classification.linear import Floats
from qa_front.classification.meaning import Meanings
from qa_front.reading import Reader

Ints = NDArray[np.intp]

SAME_WORDING = 0.93  # the cosine above which one message only repeats another
_MOST_NEIGHBOURS = 12
_SMOOTHING_ROUNDS = 3
_MOST_IN_TREE = 5_000  # its memory grows with the square: 200 MB for these
_MOST_TOPICS = 120  # by default; nobody reads more
_COUNTS_TRIED = 16
_NEARLY_BEST = 0.9  # of the best silhouette, which by itself prefers a few topics that are too broad
_WORKING_MEGABYTES = 64  # for scikit-learn's blocks of distances, in place of its gigabyte


def encode(texts: Sequence[str], reader: Reader, advance: Callable[[int], None]) -> Floats:
    blocks = []
    for block in Meanings(remembered=0).in_parallel(reader.read_lazily(texts)):
        blocks.append(block)
        advance(len(block))
    return np.concatenate(blocks)


def smooth(vectors: Floats) -> Floats:
    """Moves each vector towards its nearest neighbours, which draws a topic together and leaves its wording behind."""
    neighbours = min(math.isqrt(len(vectors)) // 3, _MOST_NEIGHBOURS)
    with config_context(working_memory=_WORKING_MEGABYTES):
        graph = kneighbors_graph(vectors, neighbours + 1, include_self=True).astype(np.float32)
    for _ in range(_SMOOTHING_ROUNDS):
        vectors = normalize((graph + graph.T) @ vectors)
    return vectors


def cluster(vectors: Floats, smoothed: Floats, count: int | None = None) -> Ints:
    """Each vector's cluster, by Ward's method. The vectors must be in random order: the tree holds only the first."""
    if len(vectors) < 2:
        return np.zeros(len(vectors), np.intp)
    in_tree, others = smoothed[:_MOST_IN_TREE], smoothed[_MOST_IN_TREE:]
    tree = linkage(in_tree, "ward")
    clusters: Ints = fcluster(tree, count, "maxclust") if count else _best_cut(tree, vectors[:_MOST_IN_TREE])
    if len(others):
        return np.concatenate([clusters, clusters[pairwise_distances_argmin(others, in_tree)]])
    return clusters


def _best_cut(tree: NDArray[np.float64], vectors: Floats) -> Ints:
    """The finest cut whose clusters stand apart nearly as well as any cut's."""
    # Rewordings count once, or each common sentence of a log would look like a perfect topic of its own.
    distinct = ~np.tril(vectors @ vectors.T > SAME_WORDING, -1).any(axis=1)
    distances = vectors[distinct] @ -vectors[distinct].T
    distances += 1  # in place, as scikit-learn's cosine_distances takes 160 MB more
    np.fill_diagonal(distances, 0)
    most = min(2 * math.sqrt(len(distances)), _MOST_TOPICS, len(distances) / 2)
    counts = np.unique(np.geomspace(2, max(most, 2), _COUNTS_TRIED).round())
    cuts: list[Ints] = [fcluster(tree, count, "maxclust") for count in counts]
    scored = [cut for cut in cuts if 1 < len(set(cut[distinct])) < len(distances)]  # only these have a silhouette
    if not scored:
        return cuts[0]
    scores = [max(silhouette_score(distances, cut[distinct], metric="precomputed"), 0) for cut in scored]
    return [cut for cut, score in zip(scored, scores, strict=True) if score >= _NEARLY_BEST * max(scores)][-1]


def members_of(clusters: Ints) -> list[Ints]:
    return [np.flatnonzero(clusters == number) for number in np.unique(clusters)]


def centrality(vectors: Floats, weights: Floats) -> Floats:
    """The cosine of each vector with their weighted mean."""
    centre = weights @ vectors
    cosines: Floats = vectors @ centre / np.linalg.norm(centre)
    return cosines
