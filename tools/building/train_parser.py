"""Builds the lexicon, and trains our tagger, parser and entity recogniser on the teacher's parses."""

import argparse
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import torch
from nltk.corpus import wordnet
from spacy.vocab import Vocab
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from qa_front.onnx_session import runs
from qa_front.parse.network import SPELLING_BUCKETS, inputs_of
from qa_front.parse.pipeline import passage_parser
from qa_front.text.normalization import normalize
from tools import corpus
from tools.building.export_parser import export

FOLDER = corpus.SHIPPED / "parser"
EMBEDDING, HIDDEN, ARC = 64, 80, 64
TUNED_WORDS = 6_000  # rarer words keep the projection of their pretrained vector
MAX_DISTANCE = 12
BATCH_WORDS = 700
KINDS = ("tags", "deps", "ents")

Sentence = dict[str, list[Any]]


def build_lexicon(vocab: Vocab) -> list[str]:
    rows = corpus.labelled(corpus.data_path("unlabelled/questions.tsv")) + corpus.labelled(
        corpus.data_path("labelled/public_train.tsv")
    )
    texts = [row.question for row in rows + corpus.written() if row.need != "foreign"]
    texts += [row["text"] for row in corpus.read_jsonl(corpus.data_path("qa/squad_tune_passages.jsonl"))]
    counts: Counter[str] = Counter()
    cases: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text in texts:
        words = passage_parser().words(normalize(text))
        counts.update(map(str.lower, words))
        if not (text[1:].islower() or text.isupper()):  # only text that uses capitals says how a word is cased
            for word in words[1:]:
                cases[word.lower()][word] += 1
    for synset in wordnet.all_synsets():
        for lemma in filter(str.isalpha, synset.lemma_names()):
            cases[lemma.lower()][lemma] += 1
            counts[lemma.lower()] = max(counts[lemma.lower()], 2)
    known = [word for word, count in counts.most_common() if count >= (2 if vocab.has_vector(word) else 6)]
    return [max(cases[word], key=cases[word].__getitem__, default=word) for word in known]


class Embedding(nn.Module):
    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.vectors = vectors
        self.project = nn.Linear(vectors.shape[1], EMBEDDING)
        self.tuning = nn.Embedding(TUNED_WORDS + 1, EMBEDDING, padding_idx=TUNED_WORDS)
        nn.init.zeros_(self.tuning.weight)

    def forward(self, ranks: Tensor) -> Tensor:
        return self.project(self.vectors[ranks]) + self.tuning(ranks.clamp(max=TUNED_WORDS))


class Net(nn.Module):
    def __init__(self, vectors: Tensor, labels: dict[str, list[str]]) -> None:
        super().__init__()
        self.words = Embedding(vectors)
        self.spelling = nn.Embedding(SPELLING_BUCKETS, EMBEDDING)
        nn.init.normal_(self.spelling.weight, std=0.05)
        self.dropout = nn.Dropout(0.1)
        self.lstm = nn.LSTM(EMBEDDING, HIDDEN, num_layers=2, bidirectional=True, batch_first=True)
        self.sizes = [len(labels["tags"]), len(labels["ents"]), ARC, ARC, ARC, ARC]
        self.outputs = nn.Linear(2 * HIDDEN, sum(self.sizes))
        self.distance = nn.Parameter(torch.zeros(2 * MAX_DISTANCE + 1))
        self.deps = nn.Linear(ARC, len(labels["deps"]))

    def distances(self, length: int) -> Tensor:
        """What each word's distance from each other adds to the score of an arc."""
        position = torch.arange(length)
        return 4 * self.distance[(position[None] - position[:, None]).clamp(-MAX_DISTANCE, MAX_DISTANCE) + MAX_DISTANCE]

    def forward(self, inputs: Tensor, heads: Tensor) -> tuple[Tensor, ...]:
        embedded = self.words(inputs[..., 0]) + self.spelling(inputs[..., 1:]).sum(2)
        states = self.dropout(self.lstm(self.dropout(embedded))[0])
        tags, ents, as_child, as_head, dep_child, dep_head = self.outputs(states).split(self.sizes, -1)
        arcs = as_child @ as_head.transpose(1, 2) / 2 + self.distances(inputs.shape[1])
        deps = self.deps((dep_child + dep_head.gather(1, heads[..., None].expand(-1, -1, ARC))).relu())
        return tags, arcs, deps, ents


def as_people_type(sentence: Sentence, rng: random.Random) -> Sentence:
    """The sentence as it is, or in lower case, and then perhaps without apostrophes or punctuation."""
    if rng.random() < (0.85 if sentence["passage"] else 0.35):
        return sentence
    words, heads = [word.lower() for word in sentence["words"]], sentence["heads"]
    dropped = {len(words) - 1} if words[-1] in "?.!" and rng.random() < 0.8 else set()
    if rng.random() < 0.2:
        dropped |= {i for i, dep in enumerate(sentence["deps"]) if dep == "punct"}
    if rng.random() < 0.25:
        for i in range(1, len(words)):
            if words[i] == "'s" and sentence["tags"][i] == "POS":
                words[i - 1] += "s"
                dropped.add(i)
    dropped -= set(heads)
    kept = {old: new for new, old in enumerate(i for i in range(len(words)) if i not in dropped)}
    return {
        "words": [words[i] for i in kept],
        "heads": [kept[heads[i]] for i in kept],
        **{kind: [sentence[kind][i] for i in kept] for kind in KINDS},
    }


def batches(sentences: list[Sentence], rng: random.Random) -> Iterator[list[Sentence]]:
    typed = [as_people_type(sentence, rng) for sentence in rng.sample(sentences, len(sentences))]
    for rows in runs(enumerate(len(sentence["words"]) for sentence in typed), BATCH_WORDS):
        yield [typed[row] for row in rows]


def train(net: Net, sentences: list[Sentence], labels: dict[str, list[str]], epochs: int) -> None:
    rng = random.Random(corpus.SEED)
    ids = {kind: {name: i for i, name in enumerate(names)} for kind, names in labels.items()}
    optimizer = torch.optim.AdamW(net.parameters(), betas=(0.9, 0.98), weight_decay=0.03, fused=True)
    for epoch in range(epochs):
        groups = list(batches(sentences, rng))
        rng.shuffle(groups)
        losses = []
        for step, group in enumerate(groups):
            progress = (epoch + step / len(groups)) / epochs
            optimizer.param_groups[0]["lr"] = 5e-3 * min(progress * 50 + 0.01, 1 - progress)
            inputs = torch.from_numpy(inputs_of([row["words"] for row in group]))
            ranks = inputs[..., 0]
            ranks *= torch.rand(ranks.shape) > torch.where(ranks > TUNED_WORDS, 0.15, 0.02)  # learn unknown words
            heads = torch.tensor([row["heads"] for row in group])
            tags, deps, ents = (torch.tensor([[ids[kind][x] for x in row[kind]] for row in group]) for kind in KINDS)
            pairs = zip(net(inputs, heads), (tags, heads, deps, ents), strict=True)
            parts = torch.stack([cross_entropy(s.flatten(0, 1), gold.flatten(), reduction="sum") for s, gold in pairs])
            optimizer.zero_grad()
            (parts.sum() / BATCH_WORDS).backward()
            nn.utils.clip_grad_norm_(net.parameters(), 2.0)
            optimizer.step()
            losses.append(parts.detach() / BATCH_WORDS)
        print(f"epoch {epoch + 1}: loss of tags, heads, deps, entities {torch.stack(losses).mean(0)}", flush=True)
        torch.save(net.state_dict(), corpus.BUILD / "parser.pt")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vectors", type=Path, help="folder of en_core_web_lg")
    parser.add_argument("--epochs", type=int, default=14)
    args = parser.parse_args()
    torch.manual_seed(corpus.SEED)
    vocab = spacy.load(args.vectors).vocab
    words = build_lexicon(vocab)
    FOLDER.mkdir(parents=True, exist_ok=True)
    (FOLDER / "lexicon.txt").write_text("\n".join(words) + "\n", encoding="utf-8")
    vectors = torch.from_numpy(np.array([vocab.get_vector(word.lower()) for word in ["<unknown word>", *words]]))
    vectors = nn.functional.normalize(vectors) * 8

    shards = sorted((corpus.BUILD / "parses").glob("*.jsonl"))
    sentences = [row | {"passage": "passages" in shard.name} for shard in shards for row in corpus.read_jsonl(shard)]
    labels = {kind: sorted({name for row in sentences for name in row[kind]}) for kind in KINDS}
    net = Net(vectors, labels)
    train(net, sentences, labels, args.epochs)

    export(net, net.words(torch.arange(len(vectors))).detach(), FOLDER / "network.onnx")
    (FOLDER / "labels.json").write_text(json.dumps(labels) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
