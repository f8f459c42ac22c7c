# How keywords, the query, options and rewrites are made. Strategies and entity types are in taxonomy.yaml.

# The first rewrite that applies is used. {statement} is the question as a statement, less its question phrase:
# "When did Tesla die?" gives "Tesla died". Examples test the regex and the statement, whatever their label.
rewrites:
  - id: rewrite-definition
    labels: DESC:def
    # A term holds no clause and no comparison. Without any of the frame around it, it has at most two words.
    regex: >-
      (?x) (?: what(?:\ is|'s)\ | (?:define|explain|describe|about)\  | what\ do(?:es)?\ (?=.+\ mean$) | (?=.*\b(?:meaning|definition)\b)
             | (?!.*\b(?:\L<stop_words>|\L<requests>)\b)(?=\S+(?<!:)(?:\ \S+)?$) )
      (?:(?:the\ )?(?:meaning|definition)\ of\ |meant\ by\ )?+ (?:an?\ |the\ )?+
      (?!(?:that|this|it)\b) (?!(?:.*\ )?(?:\L<wh_words>|is|are|was|were|do|does|did|\L<versus_words>)(?:\ |$))
      (?<term>.+?) (?:\ mean|\ meaning|\ definition)?$
    templates: ["{term} is", "{term} is a", "{term} refers to", "{term} means"]
    examples: ["What is a pyrotechnic display?", "explain MVCC", "What does ubiquitous mean?", "entropy"]
    counter_examples: ["What are tannins?", "What is that?", "loc vs iloc", "composite key with Hibernate"]

  - id: rewrite-description
    labels: [DESC:def, HUM:desc]
    regex: '(?:what|who) (?<be>is|was|are|were) (?:an? |the )?+(?!(?:that|this|it)\b)(?<term>.+)'
    templates: ["{term} {be}", "{term} {be} a"]
    examples: ["What are tannins?", "Who was Confucius?"]
    counter_examples: ["What does tannin do?"]

  - id: rewrite-expansion
    labels: ABBR:exp
    regex: '(?:what(?: is|''s| does| do) )?+(?:the )?+(?:(?:full form|meaning) of |(?:abbreviation|acronym|letters|initials) )?+(?<term>\S+)(?: (?:stands? for|mean|short for|full form|meaning)(?: in .+)?)?$'
    templates: ["{term} stands for", "{term} is short for", "({term})"]
    examples: ["What does NATO stand for?", "what is nasa"]
    counter_examples: ["expand the abbreviation on my ticket"]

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
    counter_examples: ["why?", "kubernetes ingress tls", "does anyone have a spare"]

word_lists:
  # Dropped from the start of a question, as is `politeness`.
  preambles:
    [can you, could you, would you, will you, can u, could u, can anyone, can someone, could someone, would you mind,
     tell me, telling me, tell us, let me know, show me, give me, remind me, help me, explain to me, find out,
     do you know, do u know, do you happen to know, does anyone know, does anybody know, anyone know, any idea,
     "do you have any idea", i wonder, i was wondering, i'm wondering, wondering, i want to know, i need to know,
     i'd like to know, i would like to know, i'm curious, i am wondering, we were wondering, we wonder,
     we want to know, we need to know, we'd like to know, we would like to know, quick question, just, so, and, also]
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
  # These only ask, and give no keywords.
  question_idioms: [how come, how on earth, why on earth, how the heck, why the heck, what the heck, where the heck]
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

  # The options of a choice stand between these, and lose these from their start.
  option_separators: [",", ";", or]
  option_conjunctions: [or]
  option_lead_ins: [a, an, the, in, "on", at, by, with, to, from, either]
  # A choice has no options if one of them ends in a word of the first two lists, or holds one of the third, and another
  # does not: "is it loose or if so…".
  option_articles: [a, an, the]
  unfinished_option_endings:
    [of, as, and, but, so, than, then, that, not, just, even, else, maybe, perhaps, rather, my, your, our, their, its, i, we,
     he, she, they, there]
  option_clause_words:
    [if, whether, because, unless, what, which, who, when, where, why, how, am, is, are, was, were, do, does, did, has,
     have, could, should, would]
  # A comparison is "OPENER x JOINER y" or "x LINK y"; `versus_words` are links too.
  comparison_openers:
    [difference between, differences between, diff between, distinction between, similarities between, similarity between,
     tradeoff between, tradeoffs between, trade-off between, trade-offs between, choose between, decide between,
     comparison between, comparison of, compare and contrast, compare]
  comparison_joiners: [and, "&", or, with, to, against]
  comparison_links:
    [compared to, compared with, compare to, compare with, compares to, differ from, differs from, different from,
     different to, different than]
  # Not part of the last option: "Postgres vs MySQL performance".
  comparison_aspects:
    [performance, speed, price, prices, pricing, cost, costs, difference, differences, comparison, benchmark, benchmarks,
     pros, review, reviews, explained, better, best, please]
  # These make a function word part of an option: "Bank of America".
  inside_an_option: [of, "'s"]
  # No comparison, although they look like one.
  not_comparisons: [vs code, vs community, vs professional]

  # For {statement}: these open an indirect question ("tell me if it rains"), and are dropped.
  indirect_question_openers: [if, whether]
  # An auxiliary that only carries the tense, then the Penn tag that it gives to the verb.
  tense_auxiliaries: [do VBP, does VBZ, did VBD]
  # After one of these and "is", the last word is a predicate, whatever the parse says: "why is the sky BLUE".
  question_words_with_predicate: [why]
  # After a question word, these leave no statement: "how come", "what if".
  question_idiom_endings: [come, if, about]
  # No text states an answer with these as its subject: "does anyone have a spare".
  subjects_without_statement: [i, anyone, anybody, someone, somebody]
  # A verb, then its past tense, where WordNet's exception lists have none or a rare one.
  irregular_past:
    [beat beat, beset beset, bet bet, bid bid, broadcast broadcast, burst burst, bypass bypassed, cast cast, cost cost,
     cut cut, forecast forecast, hit hit, hurt hurt, input input, inset inset, lean leaned, let let, miscast miscast,
     misread misread, offset offset, outbid outbid, output output, overbid overbid, overspread overspread,
     proofread proofread, put put, quit quit, read read, rebroadcast rebroadcast, recast recast, reread reread,
     reset reset, rid rid, set set, shed shed, shut shut, ski skied, slit slit, split split, spread spread,
     string strung, sublet sublet, telecast telecast, thrive thrived, thrust thrust, typecast typecast, typeset typeset,
     underbid underbid, undercut undercut, upset upset]
