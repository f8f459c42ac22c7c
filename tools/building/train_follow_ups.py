"""Trains the two models of qa_front/conversation/. With --folds, it cross-validates them and writes nothing."""

import argparse
import json
import random
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache

import numpy as np
import torch
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from qa_front.conversation import model
from qa_front.conversation.choices import Chooser
from qa_front.conversation.dependence import Cue, DependenceDetector
from qa_front.conversation.discourse import Discourse
from qa_front.conversation.history import read_history
from qa_front.conversation.rewriter import Rewriter
from qa_front.conversation.swaps import Swaps
from qa_front.conversation.vocabulary import Vocabulary
from qa_front.parse.asking import Question
from qa_front.reading import make_reader
from qa_front.rules.layers import layered
from tools import conversations, corpus
from tools.building.digressions import follow_up, with_digressions
from tools.building.follow_up_oracle import Example, Oracle
from tools.conversations import Conversation, Turn, stems

# CANARD is all about people's lives, and nearly each of its turns is rewritten; MTRAG's rewrites are loose.
WEIGHTS = {"written": 1.0, "digressing": 0.5, "canard_train": 0.3, "mtrag_train": 0.3, "complete": 0.3}
COMPLETE_MESSAGES = 3000  # real ones, and as many of our own
COMPLETE_FILES = ("workplace", "technical", "search", "voice", "health", "support", "small_talk", "forum", "foreign",
 "chat", "terse_queries")  # fmt: skip
DIGRESSING_COPIES = 2
HIDDEN, MEMBERS, EPOCHS, BATCH, DROPOUT, LEARNING_RATE, DECAY = 16, 5, 8, 128, 0.4, 0.01, 1.0
LEAST_COUNT = 15  # of the choices that have a feature
# People return to their opening topic more often than written conversations do. It was chosen on cast2019_dev.
OPENING_BIAS = 0.5
PENALTY = 0.5  # scikit-learn's C
INNER_FOLDS = 3

RULES = layered([])
READER = make_reader(RULES, mend_typos=True)
VOCABULARY = Vocabulary(RULES.word_lists)
SWAPS = Swaps(RULES.word_lists, VOCABULARY, READER)


@cache
def parse(text: str) -> Question:
    return READER.read_all([text])[0].question


def follow(
    conversation: Conversation, cues: dict[Cue, float], chooser_for: Callable[[Turn, frozenset[str]], Chooser]
) -> list[str]:
    """Our rewrite of each turn that has a reference."""
    rewriter = Rewriter(VOCABULARY, DependenceDetector(VOCABULARY, cues), parse, SWAPS)
    discourse, said, rewrites = Discourse(), frozenset(), []
    for number, turn in enumerate(conversation.turns):
        for read in read_history([{"role": turn.role, "content": turn.text}], "").turns:
            text, _, discourse = rewriter.follow(read, number, discourse, chooser_for(turn, said))
            rewrites += [text] * (turn.rewrite is not None)
        said |= stems(turn.text)
    return rewrites


@cache
def complete_messages() -> list[str]:
    """Messages that were sent with no conversation."""
    rows = corpus.read_tsv(corpus.data_path("unlabelled/questions.tsv"))
    real = [row["question"] for row in rows if row["source"] in ("nq", "wikianswers", "webquestions", "trivia")]
    own = [row for name in COMPLETE_FILES for row in corpus.read_tsv(corpus.OWN_DATA / f"written_{name}.tsv")]
    draw = random.Random(corpus.SEED).sample
    return draw(real, COMPLETE_MESSAGES) + [row["question"] for row in draw(own, COMPLETE_MESSAGES)]


def changes_of_topic(training: list[Conversation], complete: list[str]) -> list[str]:
    """Complete messages, with more of those whose pronouns stand for their own words."""
    with_pronouns = [text for text in complete if VOCABULARY.pronouns.keys() & parse(text).lower]
    openings = [conversation.turns[:2] for conversation in training]
    joined = [f"{one.text} {two.text}" for one, two in openings if one.text[-1] in "?." and follow_up(two)]
    return [*complete, *with_pronouns * 2, *joined * 3]


def fit_cues(training: list[Conversation], complete: list[str]) -> dict[Cue, float]:
    rows = [(text, False, WEIGHTS["complete"]) for text in complete]
    for conversation in training:
        for row in conversation.rows():
            is_dependent = bool(conversations.wanted(row))
            rows.append((row["question"], is_dependent, WEIGHTS[conversation.source]))
            if is_dependent and conversation.source == "written":
                rows.append((row["rewrite"], False, WEIGHTS["complete"]))
    texts, targets, weights = zip(*rows, strict=True)
    cues = DependenceDetector(VOCABULARY, {}).cues
    vectorizer = CountVectorizer(analyzer=lambda text: list(map(model.cue_name, cues(parse(text)))), min_df=2)
    # No intercept: each message has exactly one of several cues, and those stand in for it.
    regression = LogisticRegression(C=PENALTY, fit_intercept=False, solver="liblinear", random_state=corpus.SEED)
    regression.fit(vectorizer.fit_transform(texts), targets, weights)
    pairs = zip(vectorizer.get_feature_names_out(), regression.coef_[0].round(2).tolist(), strict=True)
    return {model.named_cue(name): weight for name, weight in pairs if abs(weight) >= 0.02}


def examples_of(training: list[Conversation]) -> list[Example]:
    """The network reads the detector's verdict, so that must come from a detector that has not seen the turn."""
    examples: list[Example] = []
    draw = random.Random(corpus.SEED)
    for fold in range(INNER_FOLDS):
        unseen = complete_messages()[fold::INNER_FOLDS]
        seen = [text for at, text in enumerate(complete_messages()) if at % INNER_FOLDS != fold]
        cues = fit_cues([one for one in training if one.fold(INNER_FOLDS) != fold], seen)
        part = [one for one in training if one.fold(INNER_FOLDS) == fold]
        written = [one for one in part if one.source == "written"]
        part += with_digressions(written * DIGRESSING_COPIES, changes_of_topic(written, unseen), has_noun, draw)
        for conversation in part:
            follow(conversation, cues, oracles(WEIGHTS[conversation.source], examples))
    return examples


def has_noun(text: str) -> bool:
    return any(tag.startswith("NN") for tag in parse(text).sentences[0].parse.tags)


def oracles(weight: float, examples: list[Example]) -> Callable[[Turn, frozenset[str]], Chooser]:
    def oracle(turn: Turn, said: frozenset[str]) -> Chooser:
        kept = examples if turn.rewrite and not turn.is_made_up else []
        return Oracle(turn.text, turn.rewrite or turn.text, said, weight, kept)

    return oracle


def fit_network(examples: list[Example]) -> model.Network:
    """Several small networks, each from its own start, laid side by side as one."""
    counts = Counter(name for example in examples for name in set().union(*example.options))
    names = ["", *sorted(name for name, count in counts.items() if count >= LEAST_COUNT)]
    rows = {name: row for row, name in enumerate(names)}
    encoded = []
    for options, good, weight in examples:
        known = [[rows[name] for name in option if name in rows] for option in options]
        features = np.array([row for option in known for row in option], np.int64)
        encoded.append((features, np.array(list(map(len, known))), np.array(good), [len(good)], [weight]))
    tables, outputs = zip(*(fit_member(encoded, len(names), seed) for seed in range(MEMBERS)), strict=True)
    table = np.hstack([np.mean([one[:, :1] for one in tables], axis=0), *(one[:, 1:] for one in tables)])
    table[0] = 0
    table[rows["opened=True"], 0] += OPENING_BIAS
    return model.Network(rows, table, np.concatenate(outputs) / MEMBERS)


def fit_member(encoded: list[tuple], features: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Maximises the probability of each choice's good options."""
    torch.manual_seed(seed)
    table = torch.nn.Parameter(0.03 * torch.randn(features, 1 + HIDDEN))
    output = torch.nn.Parameter(0.3 * torch.randn(HIDDEN))
    optimizer = torch.optim.AdamW([table, output], LEARNING_RATE, weight_decay=DECAY)
    batches = [batch.tolist() for _ in range(EPOCHS) for batch in torch.randperm(len(encoded)).split(BATCH)]
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, len(batches))
    for batch in batches:
        columns = zip(*(encoded[i] for i in batch), strict=True)
        rows, sizes, good, options, weights = (torch.from_numpy(np.concatenate(column)) for column in columns)
        kept = torch.nn.functional.dropout(torch.ones(len(rows)), DROPOUT)
        sums = torch.nn.functional.embedding_bag(
            rows, table, sizes.cumsum(0) - sizes, mode="sum", per_sample_weights=kept
        )
        odds = (sums[:, 0] + sums[:, 1:].relu() @ output).double().exp()
        total, right = (torch.segment_reduce(part, "sum", lengths=options) for part in (odds, odds * good))
        optimizer.zero_grad()
        (weights * (total / right).log()).mean().backward()
        optimizer.step()
        schedule.step()
    return table.detach().numpy(), output.detach().numpy()


def rewritten(conversation: Conversation, cues: dict[Cue, float], network: model.Network) -> list[str]:
    return follow(conversation, cues, lambda *_: network)


def cross_validate(everything: list[Conversation], folds: int) -> None:
    results = defaultdict(list)
    for fold in range(folds):
        training = [one for one in everything if one.fold(folds) != fold]
        cues, network = fit_cues(training, complete_messages()), fit_network(examples_of(training))
        detector = DependenceDetector(VOCABULARY, cues)
        for conversation in (one for one in everything if one.fold(folds) == fold):
            for row, rewrite in zip(conversation.rows(), rewritten(conversation, cues, network), strict=True):
                results[conversation.source].append((row, rewrite, detector.needs_context(parse(row["question"]))))
    for source, found in results.items():
        rows, rewrites, flags = zip(*found, strict=True)
        print(source, conversations.added_words(rows, rewrites), "needs_context", conversations.flagged(rows, flags))


def save(cues: dict[Cue, float], network: model.Network) -> None:
    weights = {model.cue_name(cue): weight for cue, weight in cues.items()}
    model.CUES.write_text(json.dumps({"format": 1, "weights": weights}, indent=0) + "\n", encoding="utf-8")
    table = network.table.astype(np.float16)
    np.savez_compressed(model.NETWORK, format=1, features=list(network.rows), table=table, output=network.output)


def training_conversations() -> list[Conversation]:
    return [*conversations.written(), *conversations.public("canard_train"), *conversations.public("mtrag_train")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folds", type=int)
    training = training_conversations()
    if folds := parser.parse_args().folds:
        cross_validate(training, folds)
    else:
        save(fit_cues(training, complete_messages()), fit_network(examples_of(training)))


if __name__ == "__main__":
    main()
