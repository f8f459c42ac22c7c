"""What each part of the hybrid adds on dev.tsv, with no teacher or encoder; and Lesk against sense frequency."""

from collections.abc import Sequence
from statistics import fmean

from nltk.corpus import wordnet
from nltk.wsd import lesk
from sklearn.feature_extraction.text import CountVectorizer

from qa_front.classification.features import Featurizer
from qa_front.reading import Reading, make_reader
from qa_front.rules.layers import layered
from qa_front.training import compare, learners
from qa_front.training.labelled import Labelled
from qa_front.training.recipe import Recipe
from tools import corpus

WORDS = ("unigrams", "bigrams", "edges")
STEPS = {
    "rules alone": Recipe("rules"),
    "words only": Recipe(features=WORDS),
    "+ patterns": Recipe(features=(*WORDS, "patterns")),
    "+ head word": Recipe(features=(*WORDS, "patterns", "head")),
    "+ hypernyms": Recipe(features=(*WORDS, "patterns", "head", "hypernyms")),
    "+ tags, shapes, clusters, syntax": Recipe(),
}


def with_sense(readings: Sequence[Reading], by_overlap: bool) -> list[list[str]]:
    featurizer, documents = Featurizer(STEPS["+ head word"].features), []
    for reading in readings:
        terms = featurizer.terms(reading)
        if reading.lemma and reading.names_kind:
            sense = (
                lesk(reading.question.lower, reading.lemma, "n") if by_overlap else wordnet.synset(reading.hypernyms[0])
            )
            terms += [synset.name() for path in sense.hypernym_paths() for synset in path]
        documents.append(terms)
    return documents


def main() -> None:
    rules = layered([])
    reader = make_reader(rules)
    dev = [row for row in corpus.labelled(corpus.data_path("labelled/dev.tsv")) if row.label != "-"]
    test, accepted = reader.read_all([row.question for row in dev]), [row.label.split("|") for row in dev]
    given = [corpus.data_path("labelled/public_train.tsv"), corpus.OWN_DATA / "written_workplace.tsv"]
    for name, rows in (
        ("UIUC", corpus.uiuc()),
        ("UIUC and labelled", corpus.uiuc() + [r for p in given for r in corpus.labelled(p)]),
    ):
        training = Labelled(reader.read_all([row.question for row in rows]), [row.label for row in rows], rules, reader)
        for step, recipe in STEPS.items():
            outcome = compare.run(recipe, training, test, accepted)
            print(f"{name}, {step}: {100 * outcome.coarse:.1f} / {100 * outcome.fine:.1f}", flush=True)
        for method, by_overlap in (("commonest sense", False), ("Lesk", True)):
            vectorizer = CountVectorizer(analyzer=list, binary=True)
            learner = learners.trained_learner(
                Recipe(), vectorizer.fit_transform(with_sense(training.readings, by_overlap)), training.labels
            )
            labels = learner.predict(vectorizer.transform(with_sense(test, by_overlap)))
            print(f"{name}, {method}: fine {100 * fmean(map(list.__contains__, accepted, labels)):.1f}", flush=True)


if __name__ == "__main__":
    main()
