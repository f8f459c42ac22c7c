"""Picks the model-written questions that `train --extend` rehearses, so that it does not forget."""

import gzip
import random

from tools import corpus

COUNT = 4_000


def main() -> None:
    questions = [row.question for row in corpus.distinct(corpus.written(), corpus.evaluation_keys())]
    text = "\n".join(random.Random(corpus.SEED).sample(questions, COUNT))
    (corpus.SHIPPED / "rehearsal.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
