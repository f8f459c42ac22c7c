"""Questions as rows of a sparse matrix. Everything here is learnt from the training questions alone."""

import sys
from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy import sparse, stats
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import OneHotEncoder
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from qa_front.classification.features import Featurizer
from qa_front.classification.linear import Floats, Weighting, numbered, vectorize
from qa_front.reading import Reading
from qa_front.training.recipe import Recipe


class TermSpace:
    """A vocabulary and its weights. `matrix` holds the questions that it was learnt from."""

    def __init__(
        self,
        recipe: Recipe,
        readings: Sequence[Reading],
        labels: Sequence[str],
        min_count: int = 1,
        stop_words: Sequence[str] = (),
    ) -> None:
        self.subword_tokenizer = learn_subwords(recipe, [" ".join(r.question.lower) for r in readings])
        self._featurizer = Featurizer(recipe.groups, recipe.tokens, self.subword_tokenizer, stop_words)
        # Most terms recur, and one copy of each takes a fraction of the memory.
        documents = [list(map(sys.intern, terms)) for terms in self._featurizer.terms_of_each(readings)]
        counts = Counter(chain.from_iterable(map(set, documents)))
        self.terms = sorted(term for term, count in counts.items() if count >= min_count)
        self.rows = numbered(self.terms)
        self.term_weights: Floats | None = None
        if recipe.weighting in ("tfidf", "entropy"):
            self._weighting: Weighting = "count"
            counted = self._matrix(documents)
            weights = (
                TfidfTransformer().fit(counted).idf_
                if recipe.weighting == "tfidf"
                else entropy_weights(counted, labels)
            )
            self.term_weights = weights.astype(np.float32)
        self._weighting = recipe.weighting
        self.matrix = self._matrix(documents)

    def transform(self, readings: Sequence[Reading]) -> sparse.csr_matrix:
        return self._matrix([self._featurizer.terms(reading) for reading in readings])

    def _matrix(self, documents: Sequence[Sequence[str]]) -> sparse.csr_matrix:
        vectors = [vectorize(terms, self.rows, self._weighting, self.term_weights) for terms in documents]
        columns = np.fromiter(chain.from_iterable(rows for rows, _ in vectors), np.int32)  # liblinear wants 32 bits
        values = np.concatenate([[], *(np.ones(len(rows)) if values is None else values for rows, values in vectors)])
        starts = np.cumsum([0, *(len(rows) for rows, _ in vectors)], dtype=np.int32)
        return sparse.csr_matrix((values, columns, starts), (len(vectors), max(len(self.terms), 1))).sorted_indices()


def entropy_weights(counts: sparse.csr_matrix, labels: Sequence[str]) -> Floats:
    """1 for a term that occurs in one class only, and 0 for one that is spread evenly over all."""
    by_class = (OneHotEncoder().fit_transform(np.array(labels)[:, None]).T @ counts).toarray()
    weights: Floats = 1 - stats.entropy(by_class) / np.log(max(len(by_class), 2))
    return weights


def learn_subwords(recipe: Recipe, texts: Sequence[str]) -> str | None:
    tokens, size = recipe.tokens, recipe.vocabulary_size
    trainer: trainers.Trainer
    if tokens == "wordpiece":
        tokenizer = Tokenizer(models.WordPiece(unk_token="[UNK]"))
        trainer = trainers.WordPieceTrainer(vocab_size=size, special_tokens=["[UNK]"], show_progress=False)
        tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    elif tokens in ("bpe", "byte-bpe"):
        tokenizer = Tokenizer(models.BPE())
        alphabet = pre_tokenizers.ByteLevel.alphabet() if tokens == "byte-bpe" else []
        trainer = trainers.BpeTrainer(vocab_size=size, initial_alphabet=alphabet, show_progress=False)
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel() if alphabet else pre_tokenizers.Metaspace()
    else:
        return None
    tokenizer.train_from_iterator(texts, trainer)
    return str(tokenizer.to_str())
