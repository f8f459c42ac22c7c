from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import pytest
import spacy
from nltk import Tree

from qa_front import Analyzer, InputError
from qa_front.lexicon import wordnet
from qa_front.parse import pipeline
from qa_front.parse.network import MAX_WORDS, make_tree, shipped_network
from qa_front.rules.source import built_in_word_lists
from qa_front.text.normalization import normalize


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("What’s O'Neil's co-star paid, in U.S. dollars？", "What 's O'Neil 's co-star paid , in U.S. dollars ?"),
        ("can't pay $1,000.50 at 3:30", "ca n't pay $ 1,000.50 at 3:30"),
        (r"use ->> or -j, \dt (in .NET) and count(*).", r"use ->> or -j , \dt ( in .NET ) and count(*) ."),
        ("see ~/.pgpass, or https://x.org/a?b=1.", "see ~/.pgpass , or https://x.org/a?b=1 ."),
        ("zero\u200bwidth\x00 C++ 👨‍👩‍👧", "zerowidth C++"),
    ],
)
def test_words(text, words):
    assert pipeline.passage_parser().words(normalize(text)) == words.split()


@pytest.mark.parametrize(
    ("question", "head"),
    [
        ("What baseball team won?", "team"),
        ("What country's capital is Lima?", "country"),
        ("What is the name of the longest river?", "river"),
        ("What is the dog's name?", "dog"),
        ("What is Sting's real name?", "name"),
        ("What kind of dog is Snoopy?", "dog"),
        ("Which of these metals is heaviest?", "metals"),
        ("Lima is the capital of which country?", "country"),
        ("What colour eyes do most people have?", "colour"),
        ("When I was young, which band sang this?", "band"),
        ("When is the release date?", "date"),
        ("tell me the capital of Peru", "capital"),
        ("Why is the sky blue?", None),
        ("How tall is the tower?", None),
    ],
)
def test_head_word_of_a_parse(analyzer, question, head):
    assert analyzer.explain(question).head_word == head


@pytest.mark.parametrize(
    ("tree", "head"),
    [
        ("(SBARQ (WHNP (WP What)) (SQ (VBZ is) (NP (NP (NNP Peru) (POS 's)) (JJ national) (NN Flower))))", "Flower"),
        (
            "(ROOT (SBARQ (WHNP (WHNP (WDT What) (NN country) (POS 's)) (NN capital)) (SQ (VBZ is) (NP (NNP Lima)))))",
            "country",
        ),
        ("(SBARQ (WHNP (WHNP (WDT What) (NN kind)) (PP (IN of) (NP (NN dog)))) (SQ (VBZ is) (NP (PRP it))))", "dog"),
        ("(SBARQ (WHADVP (WRB Where)) (SQ (VBZ is) (NP-SBJ (NNP Lima))))", None),
    ],
)
def test_head_word_of_a_penn_tree(analyzer, tree, head):
    assert analyzer.head_word(Tree.fromstring(tree)) == head


@pytest.mark.parametrize(("heads", "mended"), [([1, 0, 2], [2, 0, 2]), ([1, 2, 1], [1, 1, 1]), ([1, 1, 1], [1, 1, 1])])
def test_cycles_become_trees(heads, mended):
    make_tree(heads, ["dep"] * 3)
    assert heads == mended


def test_wordnet_tries_compounds_first():
    nouns = wordnet.english()
    assert nouns.compound(["the", "prime", "ministers"], 2, plural=True) == "prime_minister"
    assert nouns.compound(["the", "tall", "geese"], 2, plural=True) == "goose"
    assert nouns.hypernyms("flower")[:2] == ("flower.n.01", "angiosperm.n.01")


def test_a_saved_pipeline_gives_the_parse_that_the_analyzer_uses(analyzer, tmp_path, questions):
    pipeline.load().to_disk(tmp_path / "saved")
    nlp = spacy.load(tmp_path / "saved")
    readings = analyzer.reader.read_all([text for text in questions if text.replace(" ", "").isalpha()])
    parses = [r.parse for r in readings if "".join(r.parse.words).isalpha()]
    for doc, parse in zip(nlp.pipe(" ".join(parse.words) for parse in parses), parses, strict=True):
        assert [(t.tag_, t.head.i, t.dep_) for t in doc] == list(zip(parse.tags, parse.heads, parse.deps, strict=True))


@pytest.mark.parametrize(
    ("text", "word", "pos", "lemma"),
    [
        ("Lima is a city", "is", "AUX", "be"),
        ("what's the time", "'s", "AUX", "be"),
        ("I can’t go", "n’t", "PART", "not"),
        ("tell me if it rains", "if", "SCONJ", "if"),
        ("Which crosses are red", "crosses", "NOUN", "cross"),
        ("Which crosses are red", "Which", "DET", "which"),
        ("He left Peru", "Peru", "PROPN", "Peru"),
    ],
)
def test_annotations_follow_spacys_conventions(text, word, pos, lemma):
    assert (word, pos, lemma) in [(token.text, token.pos_, token.lemma_) for token in pipeline.load()(text)]


@pytest.mark.parametrize(
    "text", ["When did Gen. Lee surrender?", "who was gen. lee", "Is J. K. Rowling in the U.S. now?"]
)
def test_an_abbreviation_ends_no_sentence(text):
    assert pipeline.passage_parser().split(text) == [text]


def test_the_vocabulary_is_renewed_and_earlier_docs_stay_whole(monkeypatch):
    monkeypatch.setattr(pipeline, "_MOST_STRINGS", 2_000)
    parser = pipeline.Parser(built_in_word_lists("tokens"))
    [first], _ = parser.docs_and_sentences(["who is person0"])
    for start in range(0, 10_000, 500):
        (*_, last), _ = parser.docs_and_sentences([f"who is person{n}" for n in range(start, start + 500)])
    assert len(last.vocab.strings) < 3_000
    assert first[2].text == "person0"


def test_texts_that_share_a_doc_are_parsed_as_they_are_alone(analyzer, questions):
    parser = analyzer.reader.parser
    odd = ["", " a", "b ", "c  d", "\n", "(", "'s", "It broke. Why", "kubctl istiod", "waht is it", "a " * 300 + "b"]
    texts = [text for pair in zip(cycle(odd), questions) for text in (*pair, pair[1].rstrip("?."))]
    assert parser.parse(texts) == [parser.docs_and_sentences([text])[1][0] for text in texts]


def test_the_pipeline_keeps_the_text_and_parses_each_sentence():
    text = "Tesla was born in  Croatia. He didn’t stay.\n"
    doc = pipeline.load()(text)
    assert doc.text == text
    assert [sentence.root.lemma_ for sentence in doc.sents][:2] == ["bear", "stay"]
    assert ("Croatia", "GPE") in [(entity.text, entity.label_) for entity in doc.ents]


def test_another_pipeline_can_parse_and_is_left_usable():
    nlp = spacy.blank("en")
    nlp.add_pipe("qa_front_parser")
    analyzer = Analyzer(nlp=nlp)
    with nlp.memory_zone():
        theirs = nlp("a zyzzyva sings")
        assert analyzer.analyze("What is Australia's national flower?").focus == "flower"
        assert theirs[1].text == "zyzzyva"
    with ThreadPoolExecutor(2) as threads:
        ours = threads.submit(lambda: [analyzer.analyze(f"who is person{n}").coarse for n in range(100)])
        assert [nlp(f"a word{n} here")[1].text for n in range(100)] == [f"word{n}" for n in range(100)]
    assert set(ours.result()) == {"HUM"}


def test_another_pipeline_leaves_shouted_words_as_typed():
    nlp = spacy.blank("en")
    nlp.add_pipe("qa_front_parser")
    assert Analyzer(nlp=nlp).analyze("WHO FOUNDED LIMA?").hints.keywords == ("FOUNDED", "LIMA")


def test_the_pipeline_can_run_in_one_memory_zone_after_another():
    nlp = pipeline.load()
    for _ in range(2):
        with nlp.memory_zone():
            assert [(token.lemma_, token.tag_) for token in nlp("The geese flew")][1:] == [
                ("goose", "NNS"),
                ("fly", "VBD"),
            ]


def test_a_pipeline_without_a_parser_is_refused():
    with pytest.raises(InputError, match="tagger and a parser"):
        Analyzer(nlp=spacy.blank("en"))


@pytest.mark.parametrize("length", [1, 2, 9, MAX_WORDS])
def test_a_parse_does_not_depend_on_the_other_sentences_of_its_run(workplace, length):
    words = " ".join(question for *_, question in workplace).split()
    sentences = [words[start : start + length] for start in range(0, 1200, 4)]
    sentences += [[word] * length for word in ("the", "?", "9" * 40, "Žižek")]
    assert shipped_network().parse(sentences) == [shipped_network().parse([words])[0] for words in sentences]
