# Huang, Thint & Qin's nine patterns (2008), and ours. They vote: on the UIUC training file, the precision of Huang's
# runs from 57% to 100%. The shipped SVM has learnt what each of these votes is worth.
patterns:
  - id: huang-what-is
    description: What is or are, perhaps an article, then one or two words.
    regex: '^what(?: is| are|''s) (?:an? |the )?+[^\s?]++(?: [^\s?]++)?\W*+$'
    label: DESC:def
    effect: vote
    examples: ["What is a pyrotechnic display?", "whats entropy"]
    counter_examples: ["What is the capital of Peru?"]

  - id: huang-mean
    regex: '^what do(?:es)? .+ mean\W*$'
    label: DESC:def
    effect: vote
    examples: ["What does ubiquitous mean?"]
    counter_examples: ["What does the mean tell us?"]

  - id: huang-made-of
    regex: '^what(?: is| are|''s) .+ (?:composed|made|made out) of\W*$'
    label: ENTY:substance
    effect: vote
    examples: ["What is glass made of?", "What are comets composed of?"]
    counter_examples: ["What is made of tin?"]

  - id: huang-does-do
    regex: '^what does .+ do\W*$'
    label: DESC:desc
    effect: vote
    examples: ["What does a capacitor do?"]
    counter_examples: ["What does a dodo eat?"]

  - id: huang-call
    regex: '^what do you call\b'
    label: ENTY:termeq
    effect: vote
    examples: ["What do you call a young swan?"]
    counter_examples: ["Who do you call about a leak?"]

  - id: huang-causes
    regex: '^what causes?\b'
    label: DESC:reason
    effect: vote
    examples: ["What causes thunder?"]
    counter_examples: ["What causeway joins the islands?"]

  - id: huang-used-for
    regex: '^what(?: is| are|''s) .+ used for\W*$'
    label: DESC:reason
    effect: vote
    examples: ["What is borax used for?"]
    counter_examples: ["What is used for cleaning brass?"]

  - id: huang-stand-for
    regex: '^what do(?:es)? .+ stand for\W*$'
    label: ABBR:exp
    effect: vote
    examples: ["What does NATO stand for?"]
    counter_examples: ["What does a stand for a cello cost?"]

  - id: huang-who-is
    description: >-
      Who is or was, then a name. Huang looks for a capital letter; this looks for up to three words that are not an
      ordinary phrase, so that it works in lower case too.
    regex: '^who(?: is| was|''s)(?: (?!(?:the|an?|my|our|your|of|in|on|for|to|\w+ing|\w+ed)\b)[\w.-]++){1,3}\W*$'
    label: HUM:desc
    effect: vote
    examples: ["Who is Confucius?", "who was ada lovelace"]
    counter_examples: ["Who was the first president?", "Who is Hamlet's uncle?", "who is driving"]

  - id: bare-acronym
    description: The one place where the question's own capitals count, for acronyms that no word list knows.
    regex: '^[Ww]hat(?: is|''s) (?:an? |the )?(?:[A-Z]\.?){2,5}\W*$'
    case_sensitive: true
    label: ABBR:exp
    effect: vote
    examples: ["What is KYC?"]
    counter_examples: ["What is tin?", "WHAT IS TIN"]
