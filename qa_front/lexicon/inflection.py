"""The finite forms of English verbs. A verb that neither WordNet nor the lexicon knows gets none."""

import re
from collections import defaultdict
from functools import cache

from qa_front.lexicon import wordnet
from qa_front.lexicon import words as lexicon

_Y_AFTER_CONSONANT = re.compile(r"(?<=[^aeiou])y$")
_SIBILANT = re.compile(r"(?:[sxzo]|[cs]h)$")
_PARTICIPLE = re.compile(r"(?:en|wn|rne?|ain|[dg]one)$")  # written, shown, borne, lain, gone


def third_person(verb: str) -> str | None:
    stem = _Y_AFTER_CONSONANT.sub("ie", verb)
    irregular = [form for form in _irregular_forms().get(verb, ()) if form.endswith("s") and form != f"{verb}s"]
    return _commonest(irregular, stem + ("es" if _SIBILANT.search(verb) else "s"), verb)


def past_tense(verb: str) -> str | None:
    """Not for a verb whose past is itself ("put"), as WordNet does not list those."""
    forms = [form for form in _irregular_forms().get(verb, ()) if not form.endswith(("ing", "s"))]
    # WordNet does not say which form is which. Beside "sang", "sung" is the participle.
    irregular = [
        form
        for form in forms
        if not _PARTICIPLE.search(form) and not ("u" in form and "a".join(form.rsplit("u", 1)) in forms)
    ]
    return _commonest(irregular, _Y_AFTER_CONSONANT.sub("i", verb).removesuffix("e") + "ed", verb)


def _commonest(irregular: list[str], regular: str, verb: str) -> str | None:
    ranks, verbs = lexicon.english().ranks, wordnet.english()
    if not irregular:
        return regular if regular in ranks or verb in verbs.verbs else None
    # Frequency tells "worked" from "wrought"; but "singed" is a form of "singe", not of "sing".
    forms = [*irregular, regular] if verbs.verb_lemma(regular) == verb else irregular
    return min(forms, key=lambda form: ranks.get(form, len(ranks)))


@cache
def _irregular_forms() -> dict[str, list[str]]:
    forms = defaultdict(list)
    for form, verb in wordnet.english().irregular_verbs.items():
        if form != verb:
            forms[verb].append(form)
    return dict(forms)
