# Named word lists. A regex refers to one as \L<name>; `focus` and token patterns refer to it as $name.
# A list of the same name in your own file adds to the one here.
word_lists:
  wh_words: [what, which, who, whom, whose, when, where, why, how]
  auxiliaries:
    [am, is, are, was, were, do, does, did, has, have, had, can, ca, could, will, wo, would, shall, should, may, might, must]
  # Verbs that order an answer: "name a metal".
  requests:
    [name, list, tell, give, show, define, describe, explain, identify, state, find, recommend, suggest, calculate,
     convert, translate, compare, summarise, summarize, remind]
  # Their object is asked for too: "I need the code".
  wanting_verbs: [know, need]
  versus_words: [vs, vs., versus]
  indefinite_articles: [a, an]
  # Nouns that pass the head on to the noun that they govern: "what kind of dog".
  transparent_nouns:
    [name, names, kind, kinds, type, types, sort, sorts, one, ones, some, any, list, two, three, four, five]
  # These are the head even before another noun: "what COLOUR icing".
  attribute_nouns: [color, colour, size, nationality, shape, flavor, flavour]
  # The only head words that "when" and "where" have: "when is the release DATE".
  time_and_place_nouns: [date, time, day, year, month, birthday, anniversary, deadline, place, location, address, birthplace]
  # "The real name of X" asks for a name, not for an X.
  name_kinds:
    [first, last, middle, full, real, other, another, scientific, common, original, official, given, birth, maiden,
     latin, former, old, new, alternative, chemical, stage, second, proper, technical, botanical, christian, modern,
     medical, popular, correct, pen, brand, generic, previous]
  politeness:
    [please, kindly, thanks, thank you, thx, cheers, hi, hello, hey, good morning, good afternoon, good evening, ok,
     okay, sorry, excuse me, bye, goodbye, um, uh, hmm]
  # Under these labels, "what is the X" and the bare query "X" ask about X, not for an X: there is no focus.
  labels_without_focus: ["DESC:def", "DESC:manner", "HUM:desc", "ABBR:exp"]
