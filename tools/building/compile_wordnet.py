"""Compiles the nouns and verbs of WordNet 3.0 into a table that loads fast and that threads can share."""

import gzip
import json

from nltk.corpus import wordnet

from tools import corpus


def irregular_forms(name: str) -> dict[str, str]:
    with wordnet.open(name) as file:
        return {forms[0]: forms[1] for forms in map(str.split, file)}


def main() -> None:
    synsets = sorted(wordnet.all_synsets("n"), key=lambda synset: synset.offset())
    number = {synset: str(i) for i, synset in enumerate(synsets)}
    lemmas = sorted(wordnet.all_lemma_names("n"))
    # Kinds before individuals: as a head word, "bush" is a shrub. Otherwise the commonest sense comes first.
    senses = [
        sorted((lemma.synset() for lemma in wordnet.lemmas(name, "n")), key=lambda s: bool(s.instance_hypernyms()))
        for name in lemmas
    ]
    table = {
        "synsets": [synset.name() for synset in synsets],
        "parents": [" ".join(number[p] for p in sorted(s.hypernyms() + s.instance_hypernyms())) for s in synsets],
        "lemmas": lemmas,
        "senses": [" ".join(number[synset] for synset in dict.fromkeys(group)) for group in senses],
        "irregular_nouns": irregular_forms("noun.exc"),
        "verbs": sorted(filter(str.isalpha, wordnet.all_lemma_names("v"))),
        "irregular_verbs": irregular_forms("verb.exc"),
    }
    (corpus.SHIPPED / "wordnet.json.gz").write_bytes(gzip.compress(json.dumps(table).encode(), mtime=0))


if __name__ == "__main__":
    main()
