# Collins's head table, changed for questions as Huang et al. (2008) and Silva et al. (2011) did: nouns beat verbs.
#
# A phrase's head is in the first child that its row finds: each search takes its categories in order of priority,
# and looks for each from the given side. NN* is any category that starts with NN, and NP|NX is whichever comes first.
# A child that holds no noun, such as a pronoun, yields to the next.
#
# The exceptions for questions come before the table:
# - a wh-phrase that holds a noun wins ("what CITY"), and inside it the possessor wins ("what COUNTRY's capital");
# - the transparent_nouns of words.yaml pass the head on ("what kind of DOG");
# - its attribute_nouns win over a noun after them ("what COLOUR icing");
# - when, where, why and how have no head word, but for what is counted and the time_and_place_nouns.
head_table:
  ROOT: [{search: left, priority: [SBARQ, NP, "*"]}]
  SBARQ: [{search: left, priority: [SQ, S, SINV, SBARQ, FRAG, VP, NP]}]
  SQ: [{search: left, priority: [NP, VP, SQ]}]
  S: [{search: left, priority: [VP, NP, S, FRAG, SBAR, ADJP]}]
  SINV: [{search: left, priority: [NP, VP, S, SINV]}]
  SBAR: [{search: left, priority: [WHNP, NP, VP, S, SQ, SINV, SBAR, FRAG]}]
  FRAG: [{search: left, priority: [NP, WHNP, "*"]}]
  VP: [{search: left, priority: ["NP|NN*|NX", VP, SQ, S, SBAR, PP]}]
  PP: [{search: left, priority: [WHNP, NP, WHADVP, SBAR]}]
  WHPP: [{search: right, priority: [WHNP, WHADVP, NP, SBAR]}]
  # The last noun of a flat phrase ("baseball TEAM"), or else its first part ("the KING of Spain, Felipe").
  NP: &noun_phrase
    - {search: right, priority: ["NN*"]}
    - {search: left, priority: ["NP|NX|WHNP", PP]}
  NX: *noun_phrase
  WHNP: *noun_phrase
  # Any other phrase.
  "*": [{search: right, priority: ["NN*", NP]}, {search: left, priority: ["*"]}]
