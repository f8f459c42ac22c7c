# The words by which a follow-up leans on the conversation. They only propose: a model chooses among the proposals.
word_lists:
  # Pronouns that may stand for something said earlier, by what they agree with.
  follow_up_singular_pronouns: [it, its]
  follow_up_plural_pronouns: [they, them, their, theirs]
  follow_up_masculine_pronouns: [he, him, his]
  follow_up_feminine_pronouns: [she, her, hers]
  follow_up_demonstratives: [this, that, these, those]
  follow_up_substitutes: [one, ones]
  follow_up_place_pronouns: [there]
  follow_up_possessives: [its, their, theirs, his, hers]
  # These stand for whoever is talking: "and YOU?" does not ask the last question again.
  follow_up_speaker_pronouns: [i, me, mine, myself, we, us, ours, ourselves, you, u, yours, yourself, yourselves]
  # In these, "it" stands for nothing.
  follow_up_impersonal_phrases:
    [it raining, it rain, it snowing, it snow, it possible to, it true that, it take to, time is it, day is it, year is it,
     date is it]
  # "Get THERE" is "get TO the place".
  follow_up_motion_verbs: [go, going, went, get, getting, travel, fly, drive, walk, move, moved]

  # These open a fragment that asks the last question again: "WHAT ABOUT Quito?"
  follow_up_openings:
    [what about, how about, what abt, how bout, what of, same for, the same for, same question for, same thing for, same but,
     same, now for, now, and, also, or, but, so, then, only, just, even, i mean, i meant, "no", actually, ok, okay, ","]
  # These close one: "from Cork INSTEAD".
  follow_up_closings: [instead, then, too, as well, also, only, please, though, specifically, ","]
  # A fragment that replaces nothing is added after one of these: "what about Windows?" may add "ON Windows".
  follow_up_fragment_links: [for, in, "on", with]
  # After a task, "what about WINDOWS?" asks how it is done on one of these, and replaces only another of them.
  follow_up_platforms:
    [windows, windows server, linux, unix, mac, macs, macos, mac os, mac os x, os x, osx, ubuntu, debian, fedora, centos,
     rhel, red hat, arch, arch linux, alpine, suse, opensuse, freebsd, openbsd, solaris, wsl, android, ios, ipados, chromeos,
     mobile, desktop, aws, azure, gcp]
  # Things that are done to an object. One replaces another: "How do I ENABLE JIT?" "what about DISABLING?"
  follow_up_task_verbs:
    [install, uninstall, reinstall, enable, disable, activate, deactivate, start, stop, restart, reload, pause, resume, update,
     upgrade, downgrade, configure, create, add, delete, remove, drop, rename, edit, change, reset, restore, open, close, lock,
     unlock, mount, unmount, encrypt, decrypt, import, export, upload, download, build, deploy, cancel, renew]
  # With one of these, a task's verb cannot be replaced: one adds a user TO a group, but removes one FROM it.
  follow_up_directions: [to, from, into, onto, out, up, "off"]
  # A fragment with one of these is a condition, and is added to the last question: "what IF it rains?"
  follow_up_conditions: [if, unless, assuming, while]
  # A time that opens with one of these takes no preposition: "in 2010", but "LAST year".
  follow_up_bare_times: [last, next, this, today, tomorrow, yesterday, tonight, now]
  # A sentence of nothing but these answers or thanks, and is left alone.
  follow_up_acknowledgements:
    [ok, okay, k, alright, right, "yes", yeah, yep, "no", nope, sure, thanks, thank, thx, ty, cheers, you, great, good, nice, cool,
     perfect, awesome, excellent, brilliant, lovely, fine, wow, oh, ah, hmm, interesting, got, it, i, see, that, this, "'s", is, was,
     all, makes, sense, helps, helped, helpful, worked, works, did, fixed, solved, understood, a, lot, so, very, much, for, the,
     your, help, bye, goodbye, hi, hello, will, do, never, mind, sounds, appreciate, now, clear, worries, problem, useful, noted, guys, everyone, whoa, lol, to, know]

  # With one of these, or with "which" and a comparative, a question may be about two things that were named apart.
  follow_up_comparisons:
    [difference, differences, differ, different, compare, compared, comparison, similar, similarities, same, common, both, two,
     either, between, versus, vs, vs., than, related, relate, relationship, together, or, each]
  # What may link a borrowed phrase to the question: "the symptoms OF gout".
  follow_up_links: [of, in, for, with, "on", to, at, from, by, about, during, between, than]
  # The phrase may follow these with no link: "too MUCH iodine".
  follow_up_quantifiers: [much, many, more, most, some, any]
  # These join two phrases into one, and these may stand inside a name: "Gone WITH THE Wind".
  follow_up_conjunctions: [and, or, vs, vs., versus]
  follow_up_name_joiners: [of, the, and, de, da, van, von, with, in, "on", for, to, a, "&", "'s"]
  # A phrase headed by one of these is never borrowed.
  follow_up_empty_nouns:
    [thing, things, something, anything, everything, nothing, someone, anyone, everyone, somebody, anybody, one, ones, lot, bit,
     kind, kinds, sort, sorts, thanks, others]
  # These name a side of something else, and are seldom a topic themselves: "the ADVANTAGES of leasing". In the singular.
  follow_up_aspect_nouns:
    [advantage, disadvantage, benefit, drawback, downside, pro, con, risk, danger, limit, limitation, weakness, strength,
     type, variety, category, class, form, version, style, example, part, component, feature, characteristic, property,
     history, origin, root, future, beginning, start, end, development, invention, creation, founding, evolution, decline,
     cause, reason, factor, effect, impact, consequence, result, outcome, implication, influence, significance, importance,
     role, purpose, goal, aim, objective, function, use, application, meaning, definition, name, term, word, idea, principle,
     difference, similarity, relationship, relation, connection, link, comparison, alternative, option, way, method, step,
     process, stage, rule, requirement, problem, issue, challenge, criticism, controversy, argument, evidence, finding,
     contribution, achievement, legacy, theme, symptom, sign, treatment, source, ingredient, member, founder, author,
     cost, price, fee, size, length, number, amount, level, rate, value, default, deadline, status, detail, information,
     fact, summary, overview, time, place, people, person, weight, height, width, depth, dimension, capacity, colour, color,
     material, warranty, specification, spec, rating, review, syntax, parameter]
  # These belong to the shop or the firm that is being asked: "Where is the WAREHOUSE?" is not about the last product.
  # WordNet adds organisations, buildings and rooms. In the singular.
  follow_up_setting_nouns:
    [company, business, firm, brand, shop, store, branch, outlet, showroom, warehouse, factory, office, headquarters, reception,
     car park, parking, ceo, owner, manager, boss, staff, employee, investor, job, vacancy, career, opening hour, business hour,
     office hour, opening time, phone number, telephone number, email address, contact detail, customer service, customer support,
     help desk, website, newsletter, privacy policy, return policy, refund policy, payment method, payment option, gift card,
     student discount, sale, promotion, voucher, coupon, checkout, basket, cart, invoice, receipt, refund, delivery, shipping,
     parcel, courier]
  # An answer to "who" is a person, whom "it" cannot stand for, unless it ends with one of these or is a place or a group.
  follow_up_firm_endings: [inc, ltd, llc, plc, corp, co, gmbh, ag, limited, labs, systems, software, technologies, industries]
  # These add nothing to a topic, and may be left behind when it is borrowed: "MAIN exports".
  follow_up_idle_adjectives:
    [main, major, key, important, interesting, famous, notable, typical, common, different, various, possible, good, best,
     other, similar, usual, basic, biggest, well-known]
  # Words that name no topic, besides the stop words, question words and auxiliaries.
  follow_up_function_words:
    [not, "n't", "no", "yes", more, most, other, another, else, many, much, such, same, each, every, all, both, either, between,
     during, after, before, over, under, out, up, "off", through, against, without, too, very, here, one, ones, please, tell,
     theirs, hers, get, like, vs, versus]

  # "Who wrote Dracula?" and then "when?" gives "when was Dracula written?". Other verbs' two forms are the same.
  follow_up_participles:
    [wrote written, sang sung, drew drawn, took taken, gave given, chose chosen, began begun, broke broken, drove driven,
     flew flown, grew grown, threw thrown, overthrew overthrown, stole stolen, spoke spoken, saw seen, ate eaten, beat beaten,
     sank sunk, ran run, wore worn, hid hidden, froze frozen, rode ridden, did done, withdrew withdrawn, forbade forbidden,
     rewrote rewritten, undertook undertaken, knew known, blew blown, showed shown, tore torn]
