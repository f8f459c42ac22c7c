import json
import math
import pickle
import shutil
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from libsvm import svmutil
from sklearn.base import clone

from qa_front import Analyzer, ModelError
from qa_front.classification import model as models
from qa_front.classification.features import Featurizer
from qa_front.integrations.sklearn import QuestionClassifier, QuestionVectorizer
from qa_front.training.labelled import Labelled, without_accents
from qa_front.training.recipe import ENGLISH_FEATURES

FIXTURES = Path(__file__).parent / "fixtures"
TINY = "question,label\nwhere is my parcel,status\nwhere is my order,status\nhow do I return it,returns\nhi,greeting\n"


@pytest.fixture
def split(write, workplace):
    rows = [f"{label}\t{question}" for label, _, question in workplace if label[:3] in ("NUM", "LOC", "HUM")]
    parts = {"train.tsv": rows[::2], "test.tsv": rows[1::6]}
    return [write(name, "\n".join(["label\tquestion", *part])) for name, part in parts.items()]


def compare(cli, *arguments):
    return json.loads(cli("compare", *arguments, "--format", "json").out)


@pytest.mark.parametrize(
    "options",
    [
        "--classifier auto",
        "--classifier svm",
        "--classifier kernel-ridge --taxonomy coarse-then-fine",
        "--classifier logistic --weights tfidf",
        "--classifier naive-bayes --weights count --features unigrams+head",
        "--weights entropy --tokens bpe",
        "--taxonomy coarse-then-fine --tokens byte-bpe",
    ],
)
def test_a_saved_model_scores_as_the_method_does_in_compare(cli, split, options):
    assert "Cross-validated accuracy" in cli("train", split[0], "-o", "model", *options.split()).out
    result = json.loads(cli("evaluate", split[1], "--model", "model", "--format", "json").out)
    [compared] = compare(cli, *split, *options.split())
    assert result["fine_accuracy"] > 0.5
    assert result["fine_accuracy"] == pytest.approx(compared["fine_accuracy"], abs=0.005)
    assert result["calibration_error"] < 0.15


def test_every_method_learns_and_the_curve_is_drawn(cli, split):
    classifiers = "svm,libsvm-linear,svm-poly,svm-rbf,svm-sigmoid,naive-bayes,knn,logistic,rules"
    rows = compare(cli, *split, "--classifier", classifiers)
    rows += compare(cli, *split, "--features", "unigrams+bigrams+trigrams", "--tokens", "space,character,wordpiece")
    assert [row["fine_accuracy"] > 0.4 for row in rows] == [True] * 12
    few, many = compare(cli, *split, "--size", "100,9999", "--plot", "curve.png")
    assert few["size"] == 100
    assert few["fine_accuracy"] < many["fine_accuracy"]
    assert Path("curve.png").read_bytes().startswith(b"\x89PNG")


def test_the_real_libsvm_reaches_the_same_accuracy(cli, split):
    [ours] = compare(cli, *split, "--classifier", "libsvm-linear", "--weights", "tfidf", "--libsvm", "out")
    model = svmutil.svm_train(*svmutil.svm_read_problem("out/train.libsvm"), "-t 0 -q")
    _, (accuracy, *_), _ = svmutil.svm_predict(*svmutil.svm_read_problem("out/test.libsvm"), model, "-q")
    assert accuracy == pytest.approx(100 * ours["fine_accuracy"], abs=0.5)
    assert min(json.loads(Path("out/vocabulary.json").read_bytes()).values()) == 1
    assert "NUM:date" in json.loads(Path("out/labels.json").read_bytes())


def test_the_lessons_tfidf():
    vectorizer = QuestionVectorizer(features="unigrams", weighting="tfidf")
    assert vectorizer.fit_transform(["a b", "a c", "d"]).toarray()[0] == pytest.approx([0.605, 0.796, 0, 0], abs=1e-3)


def test_the_thesis_entropy_weights():
    vectorizer = QuestionVectorizer(features="unigrams", weighting="entropy")
    matrix = vectorizer.fit_transform(["a b c", "a c", "c"], ["x", "y", "y"])
    uneven = 1 + (math.log(1 / 3) / 3 + 2 * math.log(2 / 3) / 3) / math.log(2)
    assert matrix.toarray()[0] == pytest.approx([0, 1, uneven], abs=1e-6)


def test_copies_of_a_question_share_a_fold(analyzer):
    readings = analyzer.reader.read_all([text for n in range(10) for text in (f"Who is {n} ?", f"who is {n}")])
    folds = Labelled(readings, ["a", "b"] * 10, analyzer.rules, analyzer.reader).folds()
    assert all({row ^ 1 for row in held} == set(held) for _, held in folds)


def test_another_taxonomy_gets_no_li_and_roth_label(cli, write, questions):
    assert cli("train", write("tiny.csv", TINY), "-o", "model").status == 0
    analyses = list(Analyzer(model="model").analyze_many(["What does NATO stand for?", "thanks!", *questions]))
    labels = {label for analysis in analyses for label, _ in [(analysis.label, 0), *analysis.alternatives]}
    assert labels == {"status", "returns", "greeting"}
    assert {analysis.decided_by for analysis in analyses} == {"kernel-ridge"}
    assert cli("rules", "check", "--model", "model").status == cli("explain", "why", "--model", "model").status == 0


def test_a_model_records_its_rules(cli, write):
    rules = write("mine.yaml", "patterns: [{id: refund, regex: refund, label: returns}]")
    cli("train", write("tiny.csv", TINY), "-o", "model", "--rules", rules)
    rules.unlink()
    assert Analyzer(model="model").analyze("where is my refund").decided_by == "rule:refund"


def test_training_never_harms_what_is_there(cli, write, monkeypatch):
    data = write("tiny.csv", TINY)
    write("mine/model.json", "{}")
    assert cli("train", data, "-o", "mine").status == cli("train", data, "-o", data).status == 2
    assert Path("mine/model.json").read_text() == "{}"

    cli("train", data, "-o", "model")
    before = Analyzer(model="model").fingerprint
    replace = Path.replace

    def interrupted(path, target):
        if target.name == "model.json":
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", interrupted)
        assert cli("train", data, "-o", "model", "--weights", "tfidf").status == 130
    assert Analyzer(model="model").fingerprint == before
    cli("train", data, "-o", "model", "--weights", "count")
    assert Analyzer(model="model").fingerprint != before
    assert len(list(Path("model").iterdir())) == 2


@pytest.mark.parametrize(("name", "label"), [("model_v1", "status"), ("extension_v1", "DESC:status")])
def test_models_of_format_1_open(name, label):
    assert Analyzer(model=FIXTURES / name).analyze("where is my parcel").label == label


@pytest.mark.parametrize(
    ("file", "damage", "message"),
    [
        ("arrays-*", lambda data: data[:-9], "damaged"),
        ("model.json", lambda data: data[:-9], "damaged"),
        ("model.json", lambda data: data.replace(b'"greeting",', b""), "damaged"),
        ("model.json", lambda data: data.replace(b'"format_version": 1', b'"format_version": 3'), "upgrade"),
    ],
)
def test_a_damaged_or_newer_model_is_refused(file, damage, message):
    [path] = Path(shutil.copytree(FIXTURES / "model_v1", "model")).glob(file)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(ModelError, match=message):
        Analyzer(model="model")


@pytest.mark.parametrize("name", ["model_v1", "extension_v1"])
def test_a_model_of_format_1_is_migrated_whole(name):
    old, model = json.loads((FIXTURES / name / "model.json").read_bytes()), models.load(FIXTURES / name)
    models.save(model, Path("saved"))
    new = json.loads(Path("saved/model.json").read_bytes())
    assert (new["format_version"], new["kind"]) == (2, "extension" if old["examples"] else "trained")
    assert all(new[key] == old[key] for key in new.keys() & old.keys() - {"format_version", "arrays"})
    assert new.get("temperature", 1) == pytest.approx(1 / old["sharpness"])
    assert (
        Analyzer(model="saved").analyze("my pkg").to_dict()
        == Analyzer(model=FIXTURES / name).analyze("my pkg").to_dict()
    )


def test_vietnamese_keeps_diacritics_in_either_form(cli, write):
    rows = "question,label\nAi là vua,người\nAi viết nó,người\nBán ở đâu,nơi\nBàn ở đâu,nơi\nbàn,nơi\nbán,người\n"
    cli("train", write("vi.csv", unicodedata.normalize("NFD", rows).encode()), "--lang", "vi", "-o", "model")
    analyzer = Analyzer(model="model")
    for question, label in (("bán", "người"), ("bàn", "nơi"), ("Nó ở đâu?", "nơi")):
        composed, decomposed = analyzer.analyze_many(unicodedata.normalize(form, question) for form in ("NFC", "NFD"))
        assert (composed.label, composed.confidence) == (label, decomposed.confidence)


def test_a_model_for_another_language_reads_a_count(cli, write):
    cli("train", write("de.csv", "question,label\nWer ist es,wer\nWo ist es,wo\n"), "--lang", "de", "-o", "model")
    assert Analyzer(model="model").analyze("Die top 5 Spieler?").hints.count == 5


def test_evaluate_counts_and_warns_and_reports(cli, write):
    test = "question,label\nwhere is my parcel,STATUS\nwhere is my <b>zebra</b>,returns\nhow do I return this,returns\n"
    model = ["--model", FIXTURES / "model_v1"]
    result = cli("evaluate", write("test.csv", test), *model, "--format", "json", "--report", "report.html")
    figures = json.loads(result.out)
    assert (figures["fine_accuracy"], figures["macro_f1"]) == pytest.approx((2 / 3, 2 / 3))
    assert figures["fine_interval"] == pytest.approx([0.208, 0.939], abs=1e-3)
    assert figures["confusions"] == [{"expected": "returns", "predicted": "status", "count": 1}]
    assert "1 of the 3 questions were in the training data" in result.err
    page = Path("report.html").read_text("utf-8")
    assert "where is my &lt;b&gt;zebra" in page
    assert "://" not in page


def test_the_name_uiuc_means_nltks_corpus(start, write, monkeypatch, tmp_path):
    write("nltk/corpora/qc/test.txt", "NUM:date When did Tesla die ?\n")
    monkeypatch.setenv("NLTK_DATA", str(tmp_path / "nltk"))
    out, _ = start("evaluate", "uiuc", "--format", "json").communicate()
    assert (json.loads(out)["questions"], json.loads(out)["fine_accuracy"]) == (1, 1)


def test_a_corpus_that_nltk_cannot_read_is_named(start, write, monkeypatch, tmp_path):
    write("nltk/corpora/qc/train.txt", "NUM:date When did Tesla die ?\n")
    monkeypatch.setenv("NLTK_DATA", str(tmp_path / "nltk"))
    process = start("evaluate", "uiuc")
    assert (b"NLTK cannot read its qc corpus" in process.communicate()[1], process.returncode) == (True, 2)


def test_the_classifier_clones_pickles_and_keeps_its_classes():
    texts, labels = ["who won", "who lost", "when is it", "when was it"], [10, 10, 2, 2]
    fitted = pickle.loads(pickle.dumps(clone(QuestionClassifier(features="unigrams")).fit(texts, labels)))
    assert fitted.predict(np.array(["who came", "when now"])).tolist() == [10, 2]
    assert fitted.predict_proba(["who came"]).sum() == pytest.approx(1)


def test_the_vectorizer_gives_the_analyzers_terms(analyzer):
    question = "What is Australia's national flower?"
    terms = Featurizer(ENGLISH_FEATURES).terms(analyzer.reader.read_all([question])[0])
    assert set(QuestionVectorizer().fit([question]).get_feature_names_out()) == set(terms)


def test_vietnamese_without_accents_and_in_words(cli, write):
    rows = "question,label\nĐiện thoại hỏng rồi,sửa\nMáy tính bị hỏng,sửa\nĐịa chỉ ở đâu,nơi\nCửa hàng ở đâu,nơi\n"
    for options in ([], ["--tokens", "segmented"]):
        cli("train", write("vi.csv", rows), "--lang", "vi", "-o", "model", *options)
        assert [a.label for a in Analyzer(model="model").analyze_many(["bi hong roi", "dia chi o dau"])] == [
            "sửa",
            "nơi",
        ]
    words = QuestionVectorizer(features="unigrams", tokens="segmented", lang="vi").fit(["Học sinh mua điện thoại"])
    assert words.get_feature_names_out().tolist() == ["học_sinh", "mua", "điện_thoại"]


def test_only_latin_letters_lose_their_accents():
    assert without_accents("Đâu, Łódź? हिन्दी がっこう") == "Dau, Lodz? हिन्दी がっこう"


def test_settings_of_the_lesson_change_the_result(cli, split):
    for options in (
        "--classifier naive-bayes --smoothing 0.01,10",
        "--classifier knn --neighbours 1,100",
        "--features unigrams --tokens bpe --vocabulary-size 60,1000",
        "--features unigrams --stop-words none,wh_words",
    ):
        first, second = compare(cli, *split, *options.split())
        assert abs(first["fine_accuracy"] - second["fine_accuracy"]) > 0.01, options


def test_stop_words_are_saved_and_keep_negations(cli, write):
    data = write("a.csv", "question,label\nit is working,good\nit is not working,bad\n")
    cli("train", data, "-o", "model", "--features", "unigrams+bigrams", "--stop-words", "stop_words")
    analyzer = Analyzer(model="model")
    terms = analyzer.model.linear.featurizer.terms(analyzer.reader.read_all(["the van, not the bus"])[0])
    assert {"not bus", "not"} <= set(terms)
    assert "the" not in terms


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--weights tfidf,count", "one value"),
        ("--classifier knn", "can be saved"),
        ("--classifier auto --weights tfidf", "chooses its own"),
        ("--classifier kernel-ridge --lang vi", "only English"),
        ("--tokens segmented", "--lang vi"),
        ("--smoothing nan", "above 0"),
        ("--vocabulary-size many", "whole numbers"),
        ("--stop-words stopwords", "did you mean stop_words"),
        ("--extend --classifier svm", "leave those options out"),
    ],
)
def test_a_bad_method_is_refused(cli, write, options, message):
    result = cli("train", write("tiny.csv", TINY), "-o", "model", *options.split())
    assert (result.status, message in result.err, Path("model").exists()) == (2, True, False)


def test_flat_labels_in_a_named_column_get_one_accuracy(cli, write):
    data = write("tiny.csv", TINY.replace("label", "intent"))
    assert "coarse" not in cli("train", data, "-o", "model", "--label-column", "intent").out
    header = cli("compare", data, data, "--label-column", "intent").out.splitlines()[0].split()
    assert ("accuracy" in header, "coarse" in header) == (True, False)
