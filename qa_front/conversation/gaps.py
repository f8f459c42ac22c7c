"""Where a question may leave something to the conversation, and how a borrowed phrase is fitted in there."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from qa_front.conversation.edits import Edit, Kind, Option, characters, edited
from qa_front.conversation.mentions import Mention, Span, noun_phrases
from qa_front.conversation.vocabulary import Vocabulary, clusters, rarity, singular, sort_of
from qa_front.lexicon import wordnet
from qa_front.parse import Sentence

_MOST_PLACES = 4  # for a phrase that was left out


class Gap(NamedTuple):
    kind: Kind
    span: Span  # the words that would be replaced; for a pronoun, `shape` is its class
    key: tuple[str, ...]  # features that bear on which phrase fits
    features: tuple[str, ...]  # and on whether any is wanted


class GapFinder:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def pronouns(self, sentence: Sentence, nouns_before: Sequence[str]) -> Iterator[Gap]:
        """`nouns_before` are the tags of the nouns in the message's earlier sentences."""
        words, tags, heads, deps, _ = sentence.parse
        for at, word in enumerate(words):
            kind = self._vocabulary.pronouns.get(word)
            if (
                not kind
                or tags[at] in ("EX", "IN", "WDT")
                or (sentence.words[at] == "IT" and not sentence.text.isupper())
            ):
                continue
            if kind in ("demonstrative", "substitute") and deps[at] in ("det", "nummod") and heads[at] > at:
                continue
            verb = heads[at]
            earlier = [*nouns_before, *(tag for tag in tags[:at] if tag.startswith("NN"))]
            agreeing = [tag for tag in earlier if tag.endswith("S") == (kind == "plural")]
            clauses = {deps[i] for i in range(at + 1, len(words)) if heads[i] == verb} & {"xcomp", "ccomp", "advcl"}
            before, after, next_after = words[at - 1] if at else "^", *[*words[at + 1 : at + 3], "$", "$"][:2]
            key = (kind, f"word={word}", f"pronoun dep={deps[at]}", f"governor={clusters(words[verb])[0]}")
            features = (
                f"{word}/{tags[at]}",
                f"{before} {word}",
                f"{word} {after}",
                f"{kind} _ {next_after if next_after in self._vocabulary.function_words else ''}",
                f"{kind} of {words[verb]}",
                f"{kind} with {sorted(clauses)}",
                f"{kind} before to={'to' in words[at + 1 : at + 5]}",
                f"nouns before={min(len(earlier), 3)}",
                f"agreeing before={min(len(agreeing), 2)}",
                f"names before={'NNP' in earlier}",
                f"sentence before={bool(nouns_before)}",
                f"clause before={bool(agreeing) and not {'and', ',', 'if', 'when', 'but'}.isdisjoint(words[1:at])}",
            )
            yield Gap("pronoun", Span(at, at + 1, at, kind), key, features)

    def descriptions(self, sentence: Sentence) -> Iterator[Gap]:
        """ "The league", "this condition" and "Zappa" may be short for a phrase that came before."""
        words, tags, _, deps, _ = sentence.parse
        for start, end, head, _ in noun_phrases(sentence.parse):
            if "POS" in tags[start + 1 : end]:
                end = tags.index("POS", start + 1)
                head = end - 1
            first = words[start] if tags[start] in ("DT", "PRP$") else "bare"
            if first in self._vocabulary.possessives or end - start > 3:
                continue
            size = end - start - (first != "bare")
            after = words[end] if end < len(words) and tags[end] in ("IN", "POS") else ""
            key = ("description", f"{first} {tags[head]}", f"size={size}")
            features = (
                f"noun={words[head]}",
                f"noun rarity={rarity(words[head])}",
                f"then {after}",
                f"as {deps[head]}",
            )
            yield Gap("description", Span(start, end, head, first), key, features)

    def omission(self, sentence: Sentence) -> Gap:
        words, tags, heads, deps, _ = sentence.parse
        phrases = noun_phrases(sentence.parse)
        features = [f"ends with {words[-1]}", f"ends with {tags[-2:]}", f"phrases={min(len(phrases), 4)}"]
        for start, end, head, _ in phrases[:_MOST_PLACES]:
            first = words[start] if tags[start] in ("DT", "PRP$") else "bare"
            is_open = end == len(words) or tags[end] != "IN"
            features += (f"{first} {tags[head]} open={is_open}", f"{first} open={is_open} {sort_of(words[head])}")
            features += [f"open {singular(words[head])}", f"open like {clusters(words[head])[1]}"] * is_open
        root = deps.index("ROOT") if "ROOT" in deps else 0
        features.append(
            f"root has {sorted({deps[i] for i in range(len(words)) if heads[i] == root} & {'dobj', 'prep'})}"
        )
        features += [f"like {clusters(word)[0]}" for word in words if word not in self._vocabulary.function_words][:6]
        return Gap("omission", Span(0, 0, root, ""), ("omission", f"opening={words[0]}"), tuple(features))

    def fit(self, gap: Gap, sentence: Sentence, mention: Mention) -> str | None:
        """How the phrase relates to the gap's own words, or None where it cannot stand there."""
        if mention.shape == "both" and not self._takes_two(gap, sentence):
            return None
        if gap.kind == "omission":
            return mention.shape
        if mention.shape == "action":
            return None
        if gap.kind == "pronoun":
            is_plural = mention.number == "many" and not mention.is_name
            if gap.span.shape in ("masculine", "feminine") and (is_plural or mention.shape == "pair"):
                return None
            return mention.number
        start, end, head, first = gap.span
        own, noun = self._vocabulary.terms(sentence.parse.words[start:end]), singular(sentence.parse.words[head])
        if (
            own
            and own < mention.terms
            and mention.shape not in ("pair", "extended")
            and (mention.shape != "of" or noun == mention.head)
        ):
            is_plural = sentence.parse.tags[head].endswith("S")
            return f"same head, number {is_plural == (mention.number == 'many')}" if noun == mention.head else "part"
        if len(own) != 1 or own <= mention.terms or not (first == "the" or first in self._vocabulary.demonstratives):
            return None
        nouns = wordnet.english()
        if not nouns.kinds(mention.head).isdisjoint(nouns.senses(noun)[:2]):
            return "kind"
        return None if first == "the" else "unrelated"

    def _takes_two(self, gap: Gap, sentence: Sentence) -> bool:
        words, tags, *_ = sentence.parse
        if gap.kind != "omission":
            return gap.span.shape == "plural" or (gap.kind == "description" and tags[gap.span.head] == "NNS")
        return words[0] == "which" or not self._vocabulary.comparisons.isdisjoint(words) or "JJR" in tags

    def replacement(self, gap: Gap, sentence: Sentence, mention: Mention) -> Edit:
        """For a pronoun or a description."""
        words, tags = sentence.parse.words, sentence.parse.tags
        start, end, head, shape = gap.span
        text = mention.text
        if gap.kind == "description" and shape != "bare" and (mention.bare != text or not mention.is_name):
            is_kept = singular(words[head]) == mention.head and not text.startswith(("my ", "our ", "your "))
            article = "the" if shape in self._vocabulary.demonstratives else words[start]
            text = f"{article} {mention.bare}" if is_kept and shape not in ("a", "an") else text
        elif shape == "bare" and start and tags[start - 1].startswith(("W", "JJ", "DT")):
            text = mention.bare
        elif words[start] in self._vocabulary.possessives or (shape == "feminine" and tags[start] == "PRP$"):
            text += "'" if text.endswith("s") and mention.number == "many" else "'s"
        elif shape == "place":
            text = (
                text
                if start and tags[start - 1] == "IN"
                else f"{'to' if words[start - 1] in ('go', 'get') else 'in'} {text}"
            )
        elif shape == "substitute" and start and tags[start - 1].startswith(("JJ", "DT", "W", "NN", "VBN")):
            text = mention.bare
        low, high = characters(sentence, start, end)
        if gap.kind == "pronoun" and words[end : end + 1] in (["'re"], ["'ve"], ["'ll"], ["'s"]) and tags[end] != "POS":
            verb = {"'re": "are", "'ve": "have", "'ll": "will"}.get(
                words[end], "has" if "been" in words[end:][:2] else "is"
            )
            text, high = f"{text} {verb}", characters(sentence, end, end + 1)[1]
        if start == 0 and sentence.text[0].isupper() and text.partition(" ")[0].islower():
            text = text[0].upper() + text[1:]
        return Edit(low, high, text)

    def placements(self, sentence: Sentence, mention: Mention, taken: Sequence[Edit]) -> Iterator[tuple[Edit, Option]]:
        """The ways to put back a phrase that was left out."""
        words, tags, _, deps, _ = sentence.parse
        ends = [phrase.end for phrase in noun_phrases(sentence.parse)]
        ends += [i + 1 for i, tag in enumerate(tags) if tag in ("JJS", "CC", ",") and i + 1 not in ends]
        ends = [end - (tags[end - 1] in ("CC", ",")) for end in ends]
        for end in dict.fromkeys([len(words), *filter(None, ends)][:_MOST_PLACES]):
            at = characters(sentence, end - 1, end)[1]
            if any(edit.start < at < edit.end for edit in taken):
                continue
            word, tag = words[end - 1], tags[end - 1]
            after = "$" if end == len(words) else words[end] if tags[end] == "IN" else tags[end]
            verb = next((words[i] for i in reversed(range(end)) if tags[i].startswith("VB")), "")
            place = (f"place {tag} {after}", f"place {deps[end - 1]} last={after == '$'}", f"place after {word}")
            context = (
                word,
                tag,
                f"like {clusters(word)[0]}",
                f"verb {verb}",
                mention.sort,
                mention.shape,
                mention.role,
            )
            takes_object = tag.startswith(("VB", "JJS")) or word in ("much", "many", "most", "more")
            links = (
                [""]
                if mention.shape == "action" or tag in ("IN", "TO")
                else [""] * takes_object + self._vocabulary.links
            )
            links += [","] * (mention.shape in ("pair", "both") and after == "$")
            for link in links:
                text = mention.bare if tag == "JJS" and not link else mention.text
                text = (
                    f", {text.replace(' and ', ' or ')}" if link == "," else f" {link} {text}" if link else f" {text}"
                )
                edit = Edit(at, at, text)
                features = [*place, f"link={link}", f"{link} before {after}", *(f"{link}: {cue}" for cue in context)]
                yield edit, Option(edited(sentence.text, [edit]), frozenset(), features)
