# yaml-language-server: $schema=qa-front-rules.schema.json
#
# Your rules for qa-front. They go over the built-in ones, and need no retraining.
#
#   qa-front explain "your question" --rules my_rules.yaml     why it got its label
#   qa-front rules check my_rules.yaml                         runs the examples below
#   qa-front rules diff my_rules.yaml --data questions.csv     what else changed
version: 2

# Of the deciding patterns that match, the one nearest the top wins.
patterns:
  - id: ticket-reference
    regex: '\bticket (number|reference)\b'  # in single quotes; any case; found anywhere in the question
    unless: '^(how|why)\b'                  # optional
    label: NUM:code
    effect: decide                          # or vote, which a sure model can overrule
    examples: ["Where is my ticket reference?"]
    counter_examples: ["How do I change my ticket reference?"]

  # Match by meaning, with no regex. A message that is nearer to a counter-example does not match.
  # - id: locked-out
  #   like: ["I forgot my password", "I can't log in to my account"]
  #   need: troubleshoot                    # in place of a label, for a message that asks nothing
  #   examples: ["I'm locked out of my account"]
  #   counter_examples: ["How do I delete my account?"]

  # Conditions combine: here the focus must be in a word list, and the question must start with "which".
  # - id: which-courier
  #   regex: '^which\b'
  #   focus: $couriers
  #   label: HUM:gr
  #   examples: ["Which carrier has my parcel?"]

  # The id of a built-in rule replaces it, or switches it off.
  # - id: huang-who-is
  #   enabled: false

# The shortest fix: a focus word (or a WordNet synset), and the label that it means.
focus_labels:
  # sku: ENTY:product

# New fine labels, each under a coarse class (ABBR, DESC, ENTY, HUM, LOC or NUM), with their hints.
labels:
  # DESC:status:
  #   description: Where an order has got to.
  #   strategy: order_lookup

# Use a list as \L<couriers> in a regex, or as $couriers in `focus` and `tokens`.
word_lists:
  # couriers: [courier, carrier, delivery firm]

# Replaced before anything else looks at the question.
spellings:
  # ref: reference
