from qa_front.classification.term_index import TermIndex, hashed
from qa_front.classification.word_pieces import word_pieces
from qa_front.lexicon import memo
from qa_front.onnx_session import runs


def test_the_index_finds_each_term_at_its_row_and_no_other_term():
    terms = [f"word={n}" for n in range(1000)]
    index = TermIndex(terms)
    rows, is_known = index.find(hashed([*terms[::-1], *(f"other={n}" for n in range(20_000))]))
    assert rows[:1000].tolist() == list(range(1000))[::-1]
    assert is_known.tolist() == [True] * 1000 + [False] * 20_000
    assert "word=7" in index
    assert "word=" not in index


def test_a_memo_works_each_word_out_once_until_it_is_full(monkeypatch):
    monkeypatch.setattr(memo, "_MOST_WORDS", 2)
    asked = []
    upper = memo.memoized(lambda word: asked.append(word) or word.upper())
    assert list(map(upper, "ababca")) == list("ABABCA")
    assert asked == list("abca")


def test_a_word_has_the_pieces_that_the_tokenizer_gives_it(questions):
    pieces = word_pieces()
    words = {*" ".join(questions).split(), "##ing", "[UNK]", "café", "東京"}
    assert {word: pieces.of_word(word) for word in words} == {word: pieces.ids(word, 99)[1:-1] for word in words}


def test_a_run_holds_a_bounded_number_of_tokens_and_no_padding():
    assert list(runs(enumerate([3, 5, 3, 0, 3, 5]), 8)) == [[0, 2], [4], [1], [5]]
