# How keywords, rewrites and constraints are made. Strategies and entity types are in taxonomy.yaml.

# The first rewrite that applies is used. {statement} is the question as a statement, less its question phrase:
# "When did Tesla die?" gives "Tesla died". Examples test the regex and the statement, whatever their label.
rewrites:
  - id: rewrite-definition
    labels: DESC:def
    regex: '(?!what (?:are|was|were)\b)(?:what(?: is|''s| does| do) |define )?+(?:(?:the )?(?:meaning|definition) of |meant by )?+(?:an? |the )?+(?!(?:that|this|it|what)\b)(?<term>.+?)(?: mean| meaning| definition)?$'
    templates: ["{term} is", "{term} is a", "{term} refers to", "{term} means"]
    examples: ["What is a pyrotechnic display?", "define entropy", "What does ubiquitous mean?"]
    counter_examples: ["What are tannins?", "What is that?"]

  - id: rewrite-description
    labels: [DESC:def, HUM:desc]
    regex: '(?:what|who) (?<be>is|was|are|were) (?:an? |the )?+(?!(?:that|this|it)\b)(?<term>.+)'
    templates: ["{term} {be}", "{term} {be} a"]
    examples: ["What are tannins?", "Who was Confucius?"]
    counter_examples: ["What does tannin do?"]

  - id: rewrite-expansion
    labels: ABBR:exp
    regex: '(?:what(?: is|''s| does| do) (?:the (?:full form|meaning) of )?|full form of )?(?<term>.+?)(?: stands? for| mean| short for| full form| meaning)?$'
    templates: ["{term} stands for", "{term} is short for", "({term})"]
    examples: ["What does NATO stand for?", "what is nasa"]

  - id: rewrite-date
    labels: NUM:date
    regex: '(?:when|(?:what|which) (?:year|month|day|date|time)) (?!(?:is|was) the (?:\w+ )?(?:date|time)\b)(?!.* (?:in|on|from|until)$)'
    templates: ["{statement} in", "{statement} on"]
    examples: ["When was Lima founded?", "What year did Tesla die?"]
    counter_examples: ["In what year did Tesla die?"]

  - id: rewrite-place
    labels: LOC
    regex: 'where\b(?!.* (?:in|at|from|to)$)'
    templates: ["{statement} in", "{statement} at"]
    examples: ["Where was Tesla born?"]
    counter_examples: ["Where is Tesla from?"]

  - id: rewrite-reason
    labels: DESC:reason
    regex: 'why\b'
    templates: ["{statement} because", "{statement} due to"]
    examples: ["Why is the sky blue?"]
    counter_examples: ["What causes thunder?"]

  - id: rewrite-how-to
    labels: DESC:manner
    regex: 'how (?:(?:do|can|should|would) (?:i|you|we|one)|to) (?<task>.+)'
    templates: ["to {task}", "{task} by"]
    examples: ["How do I descale a kettle?"]
    counter_examples: ["How do bees make honey?"]

  - id: rewrite-manner
    labels: DESC:manner
    regex: 'how\b'
    templates: ["{statement} by", "{statement}"]
    examples: ["How do bees make honey?"]
    counter_examples: ["Why do bees make honey?"]

  - id: rewrite-statement
    templates: ["{statement}"]
    examples: ["What is the capital of Peru?", "Who wrote Hamlet?", "is lima in peru"]
    counter_examples: ["why?"]

word_lists:
  # Dropped from the start of a question, as is `politeness`.
  preambles:
    [can you, could you, would you, will you, can u, could u, can anyone, can someone, could someone, would you mind,
     tell me, telling me, tell us, let me know, show me, give me, remind me, help me, explain to me, find out,
     do you know, do u know, do you happen to know, does anyone know, does anybody know, anyone know, any idea,
     "do you have any idea", i wonder, i was wondering, i'm wondering, wondering, i want to know, i need to know,
     i'd like to know, i would like to know, i'm curious, quick question, just, so, and, also]
  # Never keywords. Negations are not here, and must not be added.
  stop_words:
    [a, an, the, of, in, "on", at, to, for, from, by, with, as, into, about, and, or, but, if, whether, so, that, this,
     these, those, there, it, its, i, me, my, we, us, our, you, u, your, he, him, his, she, her, they, them, their, be,
     been, being, "'s", "'re", "'m", "'ve", "'ll", "'d", some, any, also, just, exactly, really, actually, anyone,
     someone, than, then]
  # Dropped from the end of a sentence even without a comma. Others need one: "how do you say thank you".
  closing_politeness: [please, kindly]
  # A sentence made of these is small talk, and so is one of them before a comma.
  acknowledgement_phrases:
    ["yes", yeah, yep, yup, "no", nope, sure, right, alright, all right, fine, good, great, cool, nice, perfect, awesome,
     excellent, amazing, interesting, wow, oh, ah, well, anyway, btw, by the way, got it, i see, understood, makes sense,
     that makes sense, sounds good, that is fine, "that's fine", "that's great", "that's all", that helps, no problem,
     no worries, never mind, nevermind, "you're welcome", see you, good night, haha, lol]
  # After a question word these ask, and are no keywords: "how many".
  how_quantifiers: [many, much]
  # A contraction, then its full form.
  contraction_full_forms: ["n't not", "'s is", "'re are", "'m am", "'ll will", "'d did", "'ve have", ca can, wo will]

  # A stop word, question word or auxiliary is a keyword after all when it is in capitals ("US"), in quotes, or:
  # ...after one of these: "write a will".
  determiners_of_nouns: [a, an, the, my, your, our, their]
  # ...before one of these: "for loop".
  syntax_nouns: [loop, loops, statement, statements, clause, clauses, keyword, operator, operators]
  # ...one of these, with a capital inside a sentence: "in May".
  names_like_function_words: [may, will, who]
  # ...one of these, after a name or a lettered noun: "Elizabeth I", "vitamin a".
  letters_like_function_words: [a, i]
  lettered_nouns: [vitamin, hepatitis, influenza, type, part, plan, class, grade, group, series, phase, stage, war, schedule]

  # Keywords that count least in the query. They belong to the conversation more than to its topic, and since documents
  # seldom use some of them, an engine would take them for rare and telling words.
  weak_query_words:
    [think, thought, guess, mean, meant, means, know, want, wanted, need, ask, asking, asked, tell, told, said, say,
     mention, mentioned, talk, talking, hear, heard, clarify, explain, wonder, wondering, recommend, suggest, try, trying,
     tried, get, got, getting, happen, happens, happened, doing, going, like, help, possible, able, way, ways, thing,
     things, something, anything, somebody, anybody, myself, kind, sort, bit, little, lot, more, most, other, such, very,
     too, well, still, even, only, all, one, here, now, maybe, "yes", "no", not, right, correct, fine, good, okay, ok,
     thanks, sorry, hi, hello, question, info, between, during, through, while, since, because, after, before, over]

  # For {statement}: a verb, then its past tense.
  irregular_past:
    [arise arose, bear bore, beat beat, become became, begin began, bend bent, bite bit, blow blew, break broke,
     bring brought, broadcast broadcast, build built, buy bought, catch caught, choose chose, come came, cost cost,
     cut cut, deal dealt, dig dug, do did, draw drew, drink drank, drive drove, eat ate, fall fell, feed fed, feel felt,
     fight fought, find found, flee fled, fly flew, forbid forbade, forget forgot, freeze froze, get got, give gave,
     go went, grow grew, hang hung, have had, hear heard, hide hid, hit hit, hold held, hurt hurt, keep kept, know knew,
     lay laid, lead led, leave left, lend lent, let let, lose lost, make made, mean meant, meet met, overcome overcame,
     overthrow overthrew, pay paid, put put, quit quit, read read, rebuild rebuilt, ride rode, ring rang, rise rose,
     run ran, say said, see saw, seek sought, sell sold, send sent, set set, shake shook, shoot shot, shut shut,
     sing sang, sink sank, sit sat, sleep slept, speak spoke, spend spent, split split, spread spread, stand stood,
     steal stole, strike struck, swear swore, swim swam, take took, teach taught, tear tore, tell told, think thought,
     throw threw, understand understood, undertake undertook, wake woke, wear wore, win won, withdraw withdrew,
     write wrote]
