"""The focus on training questions, with its errors: improve the head rules from these, and never from dev.tsv."""

from qa_front import Analyzer
from tools import corpus


def main() -> None:
    accepted = {row["digest"]: row["focus"] for row in corpus.read_tsv(corpus.OWN_DATA / "focus_by_digest.tsv")}
    rows = corpus.labelled(corpus.data_path("labelled/public_train.tsv"))
    questions = [row.question for row in rows if corpus.key(row.question) in accepted]
    errors = 0
    for analysis in Analyzer().analyze_many(questions):
        focus, expected = (analysis.focus or "-").lower(), accepted[corpus.key(analysis.question)]
        if focus not in expected.split("|"):
            errors += 1
            print(expected, focus, analysis.question, sep="\t")
    print(f"{1 - errors / len(questions):.1%} of {len(questions)} right")


if __name__ == "__main__":
    main()
