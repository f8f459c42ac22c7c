"""Trains the two models of qa_front/conversation/. With --folds, it cross-validates them and writes nothing."""

import argparse
import json
import random
import re
from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from qa_front.conversation import model
from qa_front.conversation.dependence import Cue, DependenceDetector
from qa_front.conversation.discourse import Discourse
from qa_front.conversation.edits import Choice
from qa_front.conversation.history import read_history
from qa_front.conversation.rewriter import Parsed, Rewriter
from qa_front.conversation.vocabulary import Vocabulary
from qa_front.reading import make_reader
from qa_front.rules.layers import layered
from tools import conversations, corpus
from tools.building.digressions import with_digressions
from tools.conversations import Conversation, stems

# CANARD is all about people's lives, and nearly each of its turns is rewritten; MTRAG's rewrites are loose.
WEIGHTS = {"written": 1.0, "canard_train": 0.2, "mtrag_train": 0.3, "complete": 0.3, "digressing": 0.5}
COMPLETE_QUESTIONS = 6000
HIDDEN, MEMBERS, EPOCHS, DROPOUT, LEARNING_RATE, DECAY = 16, 3, 6, 0.3, 0.01, 1.0
LEAST_COUNT = 10
PENALTY = 0.5  # scikit-learn's C
INNER_FOLDS = 3

RULES = layered([])
READER = make_reader(RULES, mend_typos=True)
VOCABULARY = Vocabulary(RULES.word_lists)
stems = cache(stems)


@cache
def parse(text: str) -> Parsed:
    return Parsed(text, READER.read_all([text])[0].question)


class Example(NamedTuple):
    options: list[list[str]]  # the last is to leave the question be
    good: list[bool]
    weight: float


class Oracle:
    """Chooses what the reference rewrite does, and keeps each choice as an example."""

    def __init__(
        self, question: str, rewrite: str, said: frozenset[str], weight: float, examples: list[Example], actor=None
    ):
        self._actor = actor
        self._question, self._rewrite, self._weight, self._examples = question, rewrite, weight, examples
        self._present = stems(question)
        self._wanted = (stems(rewrite) - self._present) & said

    def __call__(self, choice: Choice) -> int | None:
        gains = [self._gain(choice, option.text) for option in choice.options]
        best = max(gains)
        is_met = best >= (0.8 if choice.kind in ("fragment", "placement") else 0.5)
        # Where words are wanted and no option has them, neither leaving nor any option is right.
        is_unknown = bool(self._wanted) and choice.kind in ("omission", "placement") and best > 0
        if is_met or not (is_unknown or choice.kind == "placement"):
            good = [*(is_met and gain == best for gain in gains), not is_met]
            self._examples.append(Example([*(o.features for o in choice.options), choice.features], good, self._weight))
        chosen = self._actor(choice) if self._actor else gains.index(best) if is_met else None
        if chosen is None:
            return None
        self._present |= stems(choice.options[chosen].text)
        self._wanted -= self._present
        return chosen

    def _gain(self, choice: Choice, text: str) -> float:
        if choice.kind == "placement":
            return float(plain(text) == plain(self._rewrite))
        if choice.kind == "fragment":
            return (
                dice(stems(text), stems(self._rewrite)) + 0.01 * (plain(text) == plain(self._rewrite))
                if self._wanted
                else 0
            )
        added = stems(text) - self._present
        if choice.kind == "pronoun":
            word = next(feature[5:] for feature in choice.features if feature.startswith("word="))
            if plain(self._rewrite).count(word) >= plain(self._question).count(word):
                return 0
        if choice.kind == "description" and " ".join(plain(text)) not in " ".join(plain(self._rewrite)):
            return 0
        if choice.kind == "description" and any(
            f.startswith("noun=") and f[5:] in plain(self._rewrite) and f[5:].rstrip("s") not in text.lower()
            for f in choice.features
        ):
            return 0
        if choice.kind == "omission":
            return dice(added, self._wanted)
        # Another gap may want the other words.
        precision = len(added & self._wanted) / max(len(added), 1)
        return max(dice(added, self._wanted), 0.5 + 0.01 * len(added) if precision == 1 else 0)


def plain(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text.lower()) if word not in ("a", "an", "the")]


def dice(one: frozenset[str], other: frozenset[str]) -> float:
    return 2 * len(one & other) / max(len(one) + len(other), 1)


def follow(conversation: Conversation, detector: DependenceDetector, chooser_for) -> list[str]:
    """Rewrites each turn whose rewrite is known."""
    rewriter = Rewriter(VOCABULARY, detector, parse)
    discourse, said, rewrites = Discourse(), frozenset(), []
    for number, turn in enumerate(conversation.turns):
        for by_user, text in read_history([{"role": turn.role, "content": turn.text}], "").turns:
            if by_user:
                text, _, discourse = rewriter.rewrite(parse(text), number, discourse, chooser_for(turn, said))
                rewrites += [text] * (turn.rewrite is not None)
            else:
                discourse = discourse.after_answer(rewriter.mentions.find(parse(text).question.sentences), number)
        said |= stems(turn.text)
    return rewrites


def examples_of(conversation: Conversation, detector: DependenceDetector, actor=None) -> list[Example]:
    examples: list[Example] = []

    def oracle(turn, said):
        if turn.rewrite is None:
            return actor or (lambda choice: None)
        return Oracle(turn.text, turn.rewrite, said, WEIGHTS[conversation.source], examples, actor)

    follow(conversation, detector, oracle)
    return examples


@cache
def complete_questions() -> list[str]:
    """Real questions that were asked with no conversation, and our own written ones."""
    rows = corpus.read_tsv(corpus.data_path("unlabelled/questions.tsv"))
    real = [row["question"] for row in rows if row["source"] in ("nq", "wikianswers", "webquestions", "trivia")]
    files = ("workplace", "technical", "search", "voice", "health", "support", "small_talk", "terse_queries", "forum")
    own = [row["question"] for name in files for row in corpus.read_tsv(corpus.OWN_DATA / f"written_{name}.tsv")]
    draw = random.Random(corpus.SEED).sample
    return draw(real, COMPLETE_QUESTIONS // 2) + draw(own, COMPLETE_QUESTIONS // 2)


def dependence_rows(training: list[Conversation]) -> list[tuple[str, bool, float]]:
    rows = [(text, False, WEIGHTS["complete"]) for text in complete_questions()]
    for conversation in training:
        for row in conversation.rows():
            said = stems(" ".join(turn["content"] for turn in row["history"]))
            is_dependent = bool((stems(row["rewrite"]) - stems(row["question"])) & said)
            rows.append((row["question"], is_dependent, WEIGHTS[conversation.source]))
            if is_dependent and conversation.source == "written":
                rows.append((row["rewrite"], False, WEIGHTS["complete"]))
    return rows


def fit_cues(training: list[Conversation]) -> dict[Cue, float]:
    texts, targets, weights = zip(*dependence_rows(training), strict=True)
    cues = DependenceDetector(VOCABULARY, {}).cues
    vectorizer = CountVectorizer(
        analyzer=lambda text: [cue if isinstance(cue, str) else "\t".join(cue) for cue in cues(parse(text).question)],
        min_df=2,
    )
    # No intercept: each message has exactly one of several cues, and those stand in for it.
    fitted = LogisticRegression(C=PENALTY, fit_intercept=False, solver="liblinear")
    fitted.fit(vectorizer.fit_transform(texts), targets, weights)
    pairs = zip(vectorizer.get_feature_names_out(), fitted.coef_[0].round(2).tolist(), strict=True)
    return {tuple(cue.split("\t")) if "\t" in cue else cue: weight for cue, weight in pairs if abs(weight) >= 0.02}


def fit_network(examples: list[Example], members: int = 0) -> model.Network:
    """Several small networks, each from its own start, laid side by side as one."""
    counts = Counter(name for example in examples for name in {name for option in example.options for name in option})
    names = ["", *sorted(name for name, count in counts.items() if count >= LEAST_COUNT)]
    rows = {name: row for row, name in enumerate(names)}
    encoded = []
    for example in examples:
        options = [[rows[name] for name in option if name in rows] for option in example.options]
        encoded.append(
            (np.array([row for option in options for row in option], np.int64), np.array(list(map(len, options))))
        )
    tables, outputs = zip(
        *(fit_member(examples, encoded, len(names), seed) for seed in range(members or MEMBERS)), strict=True
    )
    direct = np.mean([table[:, :1] for table in tables], axis=0)
    table = np.hstack([direct, *(table[:, 1:] for table in tables)])
    table[0] = 0
    return model.Network(rows, table, np.concatenate(outputs) / len(outputs))


def fit_member(examples: list[Example], encoded: list, features: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    torch.manual_seed(seed)
    draw = np.random.default_rng(seed)
    table = torch.nn.Parameter(0.03 * torch.randn(features, 1 + HIDDEN))
    output = torch.nn.Parameter(0.3 * torch.randn(HIDDEN))
    optimizer = torch.optim.AdamW([table, output], LEARNING_RATE, weight_decay=DECAY)
    steps = len(examples) // 128
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, EPOCHS * steps)
    for _ in range(EPOCHS):
        for batch in np.array_split(draw.permutation(len(examples)), steps):
            rows, sizes = (torch.from_numpy(np.concatenate([encoded[i][field] for i in batch])) for field in (0, 1))
            kept = (torch.rand(len(rows)) > DROPOUT) / (1 - DROPOUT)
            sums = torch.nn.functional.embedding_bag(
                rows, table, sizes.cumsum(0) - sizes, mode="sum", per_sample_weights=kept
            )
            odds = (sums[:, 0] + sums[:, 1:].relu() @ output).double().exp()
            choice = torch.from_numpy(np.repeat(np.arange(len(batch)), [len(examples[i].good) for i in batch]))
            good = torch.tensor([one for i in batch for one in examples[i].good])
            total, right = (torch.zeros(len(batch)).double().index_add(0, choice, part) for part in (odds, odds * good))
            loss = (torch.tensor([examples[i].weight for i in batch]) * (total / right).log()).mean()
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
    return table.detach().numpy(), output.detach().numpy()


def all_examples(training: list[Conversation]) -> list[Example]:
    """The network reads the detector's verdict, so that must come from a detector that has not seen the turn."""
    folds = [[c for c in training if c.fold(INNER_FOLDS) == fold] for fold in range(INNER_FOLDS)]
    detectors = [DependenceDetector(VOCABULARY, fit_cues(without(folds, fold))) for fold in range(INNER_FOLDS)]
    ideal = [[one for c in part for one in examples_of(c, d)] for part, d in zip(folds, detectors, strict=True)]
    examples = [one for part in ideal for one in part]
    for fold in range(INNER_FOLDS):
        actor = fit_network(without(ideal, fold), members=1)
        examples += [one for c in folds[fold] for one in examples_of(c, detectors[fold], actor)]
    return examples


def harder(training: list[Conversation], seed: int = 0) -> list[Conversation]:
    def has_noun(text: str) -> bool:
        return any(tag.startswith("NN") for tag in parse(text).question.sentences[0].parse.tags)

    return list(with_digressions([c for c in training if c.source == "written"], has_noun, random.Random(seed)))


def without(folds: list[list], left_out: int) -> list:
    return [item for fold, items in enumerate(folds) if fold != left_out for item in items]


def rewritten(held_out: list[Conversation], cues: dict[Cue, float], network: model.Network) -> list[str]:
    detector = DependenceDetector(VOCABULARY, cues)
    return [text for conversation in held_out for text in follow(conversation, detector, lambda *_: network)]


def cross_validate(everything: list[Conversation], folds: int) -> None:
    rows, rewrites = {source: [] for source in WEIGHTS}, {source: [] for source in WEIGHTS}
    for fold in range(folds):
        training = [c for c in everything if c.fold(folds) != fold]
        cues, network = fit_cues(training), fit_network(all_examples(training))
        for conversation in (c for c in everything if c.fold(folds) == fold):
            rows[conversation.source] += conversation.rows()
            rewrites[conversation.source] += rewritten([conversation], cues, network)
    for source in filter(rows.get, rows):
        print(source, conversations.added_words(rows[source], rewrites[source]))


def save(cues: dict[Cue, float], network: model.Network) -> None:
    model.FOLDER.mkdir(exist_ok=True)
    weights = {cue if isinstance(cue, str) else "\t".join(cue): weight for cue, weight in cues.items()}
    content = json.dumps({"format": 1, "weights": weights}, indent=0)
    (model.FOLDER / "dependence.json").write_text(content + "\n", encoding="utf-8")
    arrays = {
        "features": np.array(list(network.rows)),
        "table": network.table.astype(np.float16),
        "output": network.output,
    }
    np.savez_compressed(model.FOLDER / "chooser.npz", format=1, **arrays)


def training_conversations() -> list[Conversation]:
    return [*conversations.written(), *conversations.public("canard_train"), *conversations.public("mtrag_train")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folds", type=int)
    if folds := parser.parse_args().folds:
        cross_validate(training_conversations(), folds)
    else:
        save(fit_cues(training_conversations()), fit_network(all_examples(training_conversations())))


if __name__ == "__main__":
    main()
