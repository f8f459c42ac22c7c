# What surrounds the question in a message. It is taken off before the message is parsed, so it changes nothing.
word_lists:
  greeting_words:
    [hi, hii, hiii, hello, helo, hallo, hey, heyy, heyyy, hola, namaste, respected, sup, heya, hiya, hai, howdy, yo, ahoy, greetings, dear, good morning, good afternoon,
     good evening, good day, good day to you, "g'day", morning, afternoon, evening, excuse me, pardon me, to whom it may concern, attn]
  # Who is greeted. So is any capitalised name, and any single word before a comma.
  addressees:
    [all, everyone, everybody, there, again, team, teams, folks, guys, gals, "y'all", people, peeps, friends, friend, mate,
     buddy, man, dude, bro, sir, sirs, madam, mam, "ma'am", or, and, colleagues, experts, support, customer, service, care,
     help, desk, helpdesk, admin, admins, bot, assistant, community, room, channel, lovely, wonderful, good, kind, dear, you,
     list, forum, fam, gang, crew, ladies, gentlemen, chaps, lads, doctor, doc, pal, boss, chat, hive, mind]
  wake_words: [alexa, siri, cortana, bixby, ok google, okay google, hey google, computer, assistant, bot]
  # "Sam, where is it?" is said to Sam, but "Peru, where is it?" is about Peru.
  given_names:
    [adam, alex, ali, alice, amy, ana, andrew, andy, anna, ben, bob, brian, carlos, carol, chris, claire, dan, dana, daniel,
     dave, david, ed, emily, emma, eric, greg, hannah, jack, james, jamie, jane, jason, jeff, jen, jenny, jess, jim, joe,
     john, jon, josh, julia, karen, kate, kevin, kim, laura, lisa, liz, lucy, maria, mark, mary, matt, michael, mike, nick,
     omar, paul, pete, peter, priya, rachel, rahul, raj, rob, ryan, sam, sara, sarah, scott, sophie, steve, sue, tim, tom, tony]
  # Before one of these, a word with an @ is code: "@Override vs @Test".
  after_code_with_at: [vs, versus, annotation, decorator, directive, not, in, and, or, query, queries, rule, syntax, tag]
  titles_before_a_name: [mr, mrs, ms, dr, prof]
  self_introductions: [my name is, "my name's"]

  # A clause is small talk when it holds one of these, and otherwise only small_talk_words.
  small_talk_cues:
    [question, questions, query, qq, ask, asking, anyone, anybody, someone, somebody, you there, help, sorry, apologies, bother,
     bothering, hope, hoping, trust, a second, a sec, a minute, a moment, right place, right channel, right room, right forum,
     right person, new here, newbie, noob, how are you, how are things, how r u, "how's it going", "how's everyone",
     how is everyone, "how's your day", "what's up", thanks, thank, thankyou, thx, tnx, ty, tia, ta, cheers, pls, plz, appreciate,
     appreciated, grateful, obliged, please, by the way,
     curious, curiosity, wondering, one more thing, another thing, happy, have a nice, have a good, have a great,
     have a lovely, look forward, looking forward, quick one, asked, lurker, first time poster, first post, before i forget,
     follow-up, follow up, got it, makes sense, no rush, no hurry, no worries, bad english, my english, go easy, keep up the,
     lifesaver, a star, feel free to point, feel free to move, feel free to delete, apologize, apologise, forgive, beginner,
     bear with me, see below, fyi, goodnight, good night, me again, been answered, been covered, duplicate, off topic, off-topic, cross-post, random thought, the ping, while i have you, not urgent, to be a pain, awaiting,
     fair enough, one more, real quick, silly one, bug you, long-time, first-time, new member, bye, gracias, lmk,
     speak soon, for a friend, speak later, you rock, stay safe, take care]
  words_after_an_apology: [but]
  # So is a clause of only these.
  filler_words: [ok, okay, alright, right, so, well, um, uh, er, hmm, oh, btw, also, anyway, lol, erm, ah, q, re, fwd, perfect, uhh, umm, yeah, subject]
  small_talk_words:
    [a, an, the, this, that, it, "it's", i, "i'm", "i've", "i'd", me, my, you, "you're", u, your, we, all, everyone, guys, is, are,
     am, be, been, was, do, does, did, have, has, had, got, can, could, may, might, would, will, mind, if, to, for, in, of, "on",
     out, with, and, but, as, at, any, some, something, one, more, another, just, only, here, there, around, online, awake, available,
     free, busy, able, spare, need, want, wanted, know, quick, quickly, short, small, little, simple, silly, dumb, stupid,
     random, basic, general, real, really, very, much, many, lot, lots, million, bunch, so, too, again, advance, greatly,
     kindly, doing, going, having, keeping, finds, find, email, e-mail, message, note, good, great, nice, lovely, fine, day,
     today, week, weekend, morning, evening, monday, tuesday, wednesday, thursday, friday, new, year, trouble, disturb,
     interrupt, time, reply, response, hearing, from, assistance, support, maybe, probably, possibly, before, already, not, sure, long, first, getting,
     back, fast, late, delay, friend, pointers, tips, advice, input, guidance, suggestions, consideration, attention, patience,
     whenever, get, chance, work, reading, taking, elsewhere, wrong, bad, post, earlier, last, total, complete, obvious, ton,
     loads, x, xx, "it'll", "that's", "that'd", awesome, super, wonderful, rest, afternoon, holidays, soon, us, "we're", our, hello, hi, hate, matter,
     poster, times, two, three, couple, few, people, family, "y'all", haha]
  # These ask for help with what was said before. The models see them, but they are no questions of their own.
  pleas:
    [any idea, any ideas, any clue, any clues, any thoughts, any suggestions, any advice, any tips, any hints, any pointers,
     any help, ideas, thoughts, suggestions, what should i do, what do i do, what can i do, what to do, what now, what gives,
     please advise, please assist]

  cries_for_help: [help, help me, help me out]

  # These open a closing even with no mark before them: "who wrote it thanks". Not after one of unfinished_after.
  unpunctuated_closings: [thanks, thank you, thx, tia, ty, cheers, please, pls, plz, many thanks, any help]
  # A sentence does not end at one of these, whatever follows.
  unfinished_after:
    [a, an, the, of, in, "on", at, to, for, from, by, with, as, into, about, and, or, but, if, whether, my, our, your, his, their,
     than, say, says, said, saying, spell, write, translate, pronounce, define, word, phrase, give, sang, sings, wrote, song,
     show, series, called, is, was, does, "no", you, u, anyone, someone, many, can, could]
  # From one of these to the end is a signature, where it opens a line or follows a sentence.
  sign_offs:
    [thanks, thank you, many thanks, thanks again, thanks in advance, thanks a lot, thanks so much, thank you so much,
     thank you very much, thank you in advance, with thanks, thanking you, thx, cheers, ta, regards, rgds, br, best,
     best regards, with best regards, with kind regards, v/r, kind regards, kindest regards, warm regards, warmest regards, with regards, thanks and regards,
     "thanks & regards", best wishes, warm wishes, all the best, warmly, sincerely, yours, yours sincerely, sincerely yours,
     yours faithfully, yours truly, respectfully, cordially, gratefully, take care, talk soon, speak soon, tia, have a,  much appreciated]
  # From a line that opens with one of these to the end is not the writer's own text.
  footer_openings:
    [sent from my, sent from mail, sent from outlook, sent from yahoo, sent via, sent with, posted via, please consider the environment, get outlook for, original message, forwarded message,
     begin forwarded message, "from:", confidentiality notice, "disclaimer:", this email is confidential,
     this e-mail is confidential, this message is confidential, this email and any, this e-mail and any, this message and any]

  # A quoted line with one of these and a colon is a pasted error, and is kept.
  log_levels: [error, fatal, warning]
  # Left out of a pasted mail that has a line "From:". Its subject is kept.
  mail_headers: [to, cc, bcc, date, sent, reply-to]
  # In a contact form that opens with "Subject:", one of these with a capital and a colon opens the text.
  form_fields: [message, body, description]
  # Before one of these, a full stop with no space ends a sentence: "it is late.when will it come", but not "np.where is".
  openings_after_a_glued_stop:
    [i am, "i'm", i have, i had, i was, i did, "i didn't", "i don't", "i can't", i want, i need, i would, how do, how can, how to,
     how much, how long, what is, what should, what could, what can, why is, why does, when will, when can, can i, can you,
     could you, is there, please]

  # A question may open with these before its question word.
  question_lead_ins: [and, but, so, also, or, then, plus, now, well, ok, okay, oh, btw, please, just, if so, if not, if yes,
    "&", "+"]
  # A second question in the same sentence follows one of these: "who wrote it and when".
  question_joiners: [and, also, plus, so, ",", ";", "&", "+"]
  # These look like the start of another question, and are not: "how do I DO IT".
  not_inversions: [do it, do them, have it, have them, has no, have no, had no]
  # A wh-question with none of these is labelled by itself, whatever is said around it.
  words_that_link_sentences:
    [it, its, this, that, these, those, they, them, their, he, she, him, her, his, there, one, so, i, me, my, we, us, our]
  # These ask without the syntax of a question.
  indirect_questions:
    [wonder, wondering, wondered, curious, anyone know, anyone knows, anybody know, someone know, you know, want to know,
     need to know, like to know, let me know, let us know, tell me, any idea, looking for, any way to, anyway to,
     any suggestion on, any suggestions on, any advice on, any tips on, like to learn, need information]
  # After "when" or "where", these open a clause that asks nothing: "when I click it".
  clause_subjects: [i, you, we, he, she, they, it, my, our, your, the, a, an, this, that]
