"""How a borrowed phrase is worded in its new place: its article, its possessive ending and its preposition."""

from collections.abc import Iterator
from itertools import pairwise

from qa_front.conversation.choices import Option
from qa_front.conversation.edits import Edit, characters, edited, insertion
from qa_front.conversation.gaps import Gap
from qa_front.conversation.mentions import Mention
from qa_front.conversation.spans import PREPOSITIONS, noun_phrases
from qa_front.conversation.vocabulary import Vocabulary, clusters, singular
from qa_front.parse import Parse, Sentence

_MOST_PLACES = 4  # for a phrase that was left out
_CONTRACTIONS = {"'re": "are", "'ve": "have", "'ll": "will", "'d": "would", "'s": "is"}
_ACTIVE_VERBS = ("VB", "VBD", "VBP", "VBZ", "VBG")
_BEFORE_BARE_NOUNS = ("JJ", "DT", "W", "NN", "VBN", "PRP$")


class Wording:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def replacement(self, gap: Gap, sentence: Sentence, mention: Mention) -> Edit:
        """Of a pronoun or a description."""
        words, tags = sentence.parse.words, sentence.parse.tags
        start, end = gap.span.start, gap.span.end
        text = (self._for_pronoun if gap.kind == "pronoun" else self._for_description)(gap, sentence, mention)
        if gap.kind == "pronoun" and end < len(words) and words[end] in _CONTRACTIONS and tags[end] != "POS":
            is_perfect = words[end] == "'s" and words[end + 1 : end + 2] in (["been"], ["got"])
            text, end = f"{text} {'has' if is_perfect else _CONTRACTIONS[words[end]]}", end + 1
        if start == 0 and sentence.text[0].isupper() and text.partition(" ")[0].isalpha() and text[1:2].islower():
            text = text[0].upper() + text[1:]
        return Edit(*characters(sentence, start, end), text)

    def _for_pronoun(self, gap: Gap, sentence: Sentence, mention: Mention) -> str:
        words, tags, at, text = sentence.parse.words, sentence.parse.tags, gap.span.head, mention.text
        before = tags[at - 1] if at else ""
        if words[at] in self._vocabulary.possessives or tags[at] == "PRP$":
            return text + ("'" if text.endswith("s") and mention.number == "many" else "'s")
        if gap.span.shape == "place" and before != "IN":
            return f"{'to' if at and words[at - 1] in self._vocabulary.motion_verbs else 'in'} {text}"
        if gap.span.shape == "substitute" and before.startswith(_BEFORE_BARE_NOUNS):
            return mention.bare
        return text

    def _for_description(self, gap: Gap, sentence: Sentence, mention: Mention) -> str:
        words, tags, (start, _, head, determiner) = sentence.parse.words, sentence.parse.tags, gap.span
        if determiner == "bare":
            return mention.bare if start and tags[start - 1].startswith(_BEFORE_BARE_NOUNS) else mention.text
        has_own = mention.is_name or mention.determiner not in ("", "a", "an") or "'s " in mention.text
        if has_own or singular(words[head]) != mention.head or determiner in ("a", "an"):
            return mention.text
        return f"{'the' if determiner in self._vocabulary.demonstratives else determiner} {mention.bare}"

    def placements(self, sentence: Sentence, mention: Mention) -> Iterator[tuple[Edit, Option]]:
        """The ways to put back a phrase that was left out."""
        words, tags, _, deps, _ = sentence.parse
        ends = [phrase.end for phrase in noun_phrases(sentence.parse) if tags[phrase.end : phrase.end + 1] != ["CC"]]
        for at, (tag, following) in enumerate(pairwise(tags)):
            if tag == "JJS" and not following.startswith(("NN", "JJ")):  # "the largest in Asia"
                ends.append(at + 1)
            elif at and tag in ("CC", ",") and following.startswith("W"):  # "who is the best and why"
                ends.append(at)
        unquoted = [end for end in ends if words[end : end + 1] not in (['"'], ["'"], ["'s"])]
        for end in list(dict.fromkeys([len(words), *unquoted]))[:_MOST_PLACES]:
            word, tag = words[end - 1], tags[end - 1]
            after = "$" if end == len(words) else words[end] if tags[end] == "IN" else tags[end]
            verb = next((words[i] for i in reversed(range(end)) if tags[i].startswith("VB")), "")
            is_aspect = singular(word) in self._vocabulary.aspect_nouns
            place = [f"place {tag} {after}", f"place {deps[end - 1]} last={after == '$'}", f"place after {word}"]
            place.append(f"place aspect={is_aspect} last={after == '$'}")
            context = [word, tag, f"like {clusters(word)[0]}", f"verb {verb}", f"aspect={is_aspect}", f"before {after}"]
            context += [mention.sort, mention.shape, f"{mention.sort} aspect={is_aspect}"]
            for link in self._links(sentence.parse, end, mention):
                if link == ",":  # "Which is cheaper, tea or coffee?"
                    text = f", {mention.text.replace(' and ', ' or ')}"
                else:
                    text = f" {link} {mention.text}" if link else f" {mention.bare if tag == 'JJS' else mention.text}"
                edit = insertion(sentence, end, text)
                features = [*place, f"link={link}", f"link as before={link == mention.preposition != ''}"]
                features += [f"{link}: {cue}" for cue in context]
                yield edit, Option(edited(sentence.text, [edit]), features)

    def _links(self, parse: Parse, end: int, mention: Mention) -> list[str]:
        """What may stand between so many words and the phrase. A wrong preposition does less harm than none."""
        words, tags, _, deps, _ = parse
        tag = tags[end - 1]
        if words[end - 2 : end] == ["me", "more"]:
            return ["about"]
        if mention.shape == "action" or tag in PREPOSITIONS or (tag == "JJS" and words[end - 2] == "the"):
            return [""]
        has_object = "dobj" in deps or tags[0] in ("WP", "WDT") or words[0] == "how"
        takes_object = words[end - 1] in self._vocabulary.quantifiers or (tag in _ACTIVE_VERBS and not has_object)
        links = [link for link in self._vocabulary.links if link != "of" or tag.startswith(("NN", "CD", "DT"))]
        return [""] * takes_object + links + [","] * (end == len(words) and mention.shape in ("pair", "both"))
