# The words of date and number ranges, and of `count`. Units are in units.yaml. Case does not matter.
# Where an entry has a value, it is written "word | other word = value".
word_lists:
  # ---- Numbers ----
  # What comes before an amount. "No" or "not" before any of these reverses it.
  number_below:
    [under, below, less than, fewer than, cheaper than, smaller than, shorter than, younger than, lower than, "<",
     lighter than, narrower than, thinner than, colder than, cooler than, quieter than, closer than, nearer than,
     shallower than, less expensive than, beneath, sub, less then, flatter than, weaker than, slimmer than, poorer than]
  number_at_most:
    [at most, up to, within, no more than, not more than, not over, not above, max, maximum, "<=", ≤, =<, upto,
     a maximum, a max, at the most, at or below, at or under, up to and including, equal to or less than,
     equal to or below, capped at, up to a maximum, not to exceed]
  number_above:
    [over, above, more than, greater than, larger than, longer than, older than, higher than, taller than, ">",
     bigger than, heavier than, wider than, thicker than, deeper than, hotter than, warmer than, louder than,
     farther than, further than, brighter than, stronger than, pricier than, more expensive than, exceed, exceeds,
     exceeded, exceeding, in excess of, more then, north of, surpassing, beyond, steeper than, denser than, richer than,
     costlier than, dearer than, busier than, bigger then, greater then]
  number_at_least:
    [at least, no less than, no fewer than, not less than, not under, not below, min, minimum, ">=", ≥, atleast,
     a minimum, a min, at or above, at or over, equal to or greater than, equal to or more than, equal to or above,
     upwards of, at minimum, at a minimum]
  # These point the other way before a time: "faster than 100 mph" is above, and "faster than 3 seconds" is below.
  range_faster: [faster than, quicker than]
  range_slower: [slower than]
  range_or_equal: [or equal to]
  range_age_of: [age, the age of, age of]
  # What comes after an amount.
  range_or_more:
    [+, plus, or more, or above, or over, or higher, or greater, or larger, or bigger, or longer, or older, or taller,
     or wider, or heavier, or better, or up, and up, and above, and over, and older, and higher, and more, and larger,
     and upwards, upwards, "& up", "& above", "& over"]
  # Before one of these, or a number, "plus" adds: "$50 plus tax".
  range_addends:
    [the, a, an, its, itself, what, how, x, "y", pi, half, twice, or minus, tax, taxes, vat, shipping, postage, delivery,
     tip, fees, interest, expenses]
  range_or_less:
    [or less, or fewer, or under, or below, or lower, or smaller, or shorter, or cheaper, or younger, or lighter,
     and under, and below, and less, and younger, and lower, "& under", "& below"]
  range_max_after: [max, maximum, tops, at most, at the most]
  range_min_after: [min, minimum, at least, at minimum]

  range_cardinals:
    [zero = 0, one = 1, two = 2, three = 3, four = 4, five = 5, six = 6, seven = 7, eight = 8, nine = 9, ten = 10,
     eleven = 11, twelve = 12, thirteen = 13, fourteen = 14, fifteen = 15, sixteen = 16, seventeen = 17, eighteen = 18,
     nineteen = 19, twenty = 20, thirty = 30, forty = 40, fifty = 50, sixty = 60, seventy = 70, eighty = 80, ninety = 90,
     hundred | hundreds = 100, thousand | thousands = 1000, million | millions = 1000000,
     billion | billions = 1000000000]
  # These multiply the number before them, in digits or in words.
  range_scales:
    [dozen = 12, hundred = 100, thousand | k | grand = 1000, lakh | lakhs = 100000, crore | crores = 10000000,
     million | m | mm | mn | mil = 1000000, billion | b | bn = 1000000000, trillion | tn = 1000000000000]
  range_fractions:
    [½ | half a | half an | a half = 1/2, ¼ | a quarter of a | a quarter of an | quarter of a = 1/4,
     ¾ | three quarters of a | three quarters of an = 3/4]
  range_and_a_half: [and a half]
  range_out_of: [/, out of]
  range_per: [/, per, a, an]
  range_minus: ["-", −, minus, negative]
  range_currency_signs:
    [$, £, €, ¥, ₹, ₩, ₽, US$, A$, AU$, C$, CA$, NZ$, R$, Rs, Rs., USD, EUR, GBP, INR, CAD, AUD, CHF, JPY, SEK]
  # "An hour" is an amount.
  range_single_units:
    [second, minute, hour, day, week, month, year, decade, mile, kilometre, kilometer, metre, meter, foot, inch, kilo,
     kilogram, pound, ounce, litre, liter, gallon, acre, dollar, euro, tonne, ton]
  # Counted, though the parse may not see a plural.
  range_counted_nouns:
    [people, staff, bed, bedroom, bath, bathroom, star, stars, seater, person, player, piece, bit, likes, views,
     downloads, followers, subscribers, users, reviews, points, rows, records, steps, calls, visits, mpg, fps, nits,
     ppm, bpm, dpi, mp, lumens, btu, px, runs, times, hits, files, kPa]
  # After a number, these show that it is no amount.
  range_not_amounts: [am, pm, a.m, p.m, "o'clock", BC, BCE, B.C, AD, st, nd, rd, th, percentile of]
  # What has a size: these make "between 1200 and 1800" amounts, and are what a range is `about`.
  range_amount_verbs:
    [cost, costs, costing, priced, weigh, weighs, weighing, weighed, seat, seats, seating, holds, rated, scored,
     scoring, aged, earn, earns, earning, pay, pays, paying, spend, spent, spending, worth, valued, measuring, measures,
     charging, totalling, totaling, sleeps]
  range_amount_nouns:
    [price, price range, budget, cost, rent, salary, pay, wage, income, fee, balance, amount, total, value, weight,
     height, length, width, depth, size, area, capacity, population, age, ages, rating, score, elo, mileage, altitude,
     elevation, temperature, temperatures, speed, duration, distance, quantity, count, gpa, bmi, magnitude, range,
     deposit, order, spend, rate, experience, stay, pH, humidity, latency, margin, grade, grades, rank, CVSS, severity,
     cgpa]
  # With these, "5m" is five million, and not five metres.
  range_large_amounts:
    [revenue, revenues, turnover, sales, population, populations, valuation, valued, worth, budget, funding, raised,
     profit, income, arr, cap, assets, deals, contracts, price, priced, cost, costing, houses, homes, grossed, streams]
  range_dimensions: [long, tall, high, wide, deep, thick, old, away]
  range_compound_endings: [old, olds, long]

  # ---- Dates ----
  # What comes before a period.
  date_before: [before, prior to, earlier than, older than, pre-, pre]
  date_until:
    [until, till, by, up to, through, no later than, not after, on or before, in or before, til, thru, up until,
     up till, up through, up to and including, until and including, on or prior to]
  date_after: [after, later than, newer than, more recent than, post-]
  date_since:
    [since, no earlier than, not before, on or after, starting, in or after, starting on, starting in, starting from,
     beginning, beginning in, beginning on, as from, ever since]
  date_within: [in, during, "on", of, for, from, as of, throughout, dated, in both]
  # These introduce a period, but not a year alone: "over last month", but "over 2000".
  range_period_cues: [over, within, across, "on"]
  # What comes after a period.
  range_or_later:
    [or later, or after, or newer, or more recent, or more recently, or beyond, and later, and after, and newer,
     and beyond, onwards, onward, and onwards, and onward, forward, going forward, +, and up, or above, and above]
  range_or_earlier:
    [or earlier, or before, or older, or prior, or sooner, and earlier, and before, and older, and prior, at the latest]
  # "Courses starting next year" start in it, and not after it.
  range_starting: [starting, beginning]
  range_things_that_start:
    [courses, classes, programmes, programs, projects, trials, contracts, leases, tenancies, subscriptions, events,
     tours, trips, shifts, jobs, internships, hires, employees, staff, students, sessions, shows, seasons, campaigns,
     bookings]
  range_now: [now, present, the present, the present day, present day, date]
  range_start_of: [the start of, start of, the beginning of, beginning of]
  range_end_of: [the end of, end of, the close of]

  range_short_months: [Jan, Feb, Mar, Apr, Jun, Jul, Aug, Sep, Sept, Oct, Nov, Dec]
  range_short_weekdays: [Mon, Tue, Tues, Wed, Thu, Thur, Thurs, Fri]
  range_ordinals:
    [first = 1, second = 2, third = 3, fourth = 4, fifth = 5, sixth = 6, seventh = 7, eighth = 8, ninth = 9, tenth = 10,
     eleventh = 11, twelfth = 12, thirteenth = 13, fourteenth = 14, fifteenth = 15, sixteenth = 16, seventeenth = 17,
     eighteenth = 18, nineteenth = 19, twentieth = 20, thirtieth = 30]
  range_final: [last, final, latter]
  range_parts_of_year: [month | months = 1, quarter | quarters | qtr | Q = 3, half | H = 6]  # in months
  range_year_names: [year, calendar year, model year, AD, CY]
  range_our_era: [AD, CE, A.D.]
  range_other_calendars: [BC, BCE, B.C, AH, FY, fiscal, financial year, tax year, school year, academic year, season]
  range_century: [century, centuries]
  # After these, "the nineties" may be degrees or marks.
  range_graded_nouns: [temperature, temperatures, temps, highs, lows, humidity, score, scores, grades, pulse, heart rate]
  range_decades:
    [thirties = 1930, forties = 1940, fifties = 1950, sixties = 1960, seventies = 1970, eighties = 1980,
     nineties = 1990]

  # Counted from `today`.
  range_named_days:
    [today | tonight | this morning | this afternoon | this evening = 0, yesterday = -1, tomorrow = 1,
     day before yesterday = -2, day after tomorrow = 2]
  range_steps: [this | current = 0, last | previous | prior = -1, next = 1]
  range_rolling_back: [past, this past, last, previous, preceding, prior, trailing]
  range_rolling_on: [next, coming, upcoming]
  range_rolling_steps: [last, next]  # "in the last year" reaches back a year; "in the previous year" is the calendar's
  range_days: [hour | hours | hrs | h = 1/24, day | days | d = 1, week | weeks | wks = 7, fortnight = 14]
  range_months:
    [month | months | calendar month = 1, quarter | quarters = 3, year | years | yrs | calendar year = 12,
     decade | decades = 120]
  range_to_date:
    [ytd | year to date | year-to-date = 12, qtd | quarter to date = 3, mtd | month to date | month-to-date = 1]
  range_ago: [ago]
  # After "ago", these narrow it, as a named day or a weekday does: "a year ago to the day".
  range_anniversaries: [this day, on this day, this date, on this date, to the day, this time, this weekend]
  range_before_last: [before last]
  # With these, a period is not counted from today: "the last week of term", "his last year", "still used today".
  range_other_anchors: [of, before, after, prior to, following]
  range_possessives: [his, her, their, its, your, "'s", whose]
  range_works:  # with these, "Yesterday" is a title
    [song, lyrics, sang, sings, movie, soundtrack, chords, starred, cast of]
  range_today: [today]
  # "Today" is a day beside one of these. Otherwise it means "nowadays" in a question about a present state.
  range_daily:
    [I, me, my, we, our, weather, forecast, news, meeting, meetings, due, open, closed, schedule, agenda, calendar,
     menu, game, games, match, flights, events, deliveries, orders, appointments, shift, leave, tasks, available,
     scheduled, expire, expires, arrive, arrives, depart, departs, play, plays, start, starts, end, ends, close, closes,
     ship, ships, work, works, price, rate, tv]
  range_duty: ["on", "off", out, in, for, on call, on duty, office]  # just before it: "who is off today"
  range_nowadays:
    [still, known, called, worth, exist, exists, alive, live, lives, living, used, spoken, would, world, society,
     located, relevant, money, dollars, how are you, equivalent, modern, considered, celebrated, stand, stands]
  # A period with one of these before it has no sure ends.
  range_vague_times:
    [early, earlier, late, later, mid, middle, around, about, circa, approximately, roughly, near, spring, summer,
     autumn, fall of, winter, christmas, easter, fiscal, fiscal year, financial year, tax year, school year,
     academic year, FY, week of, weekend of, first week, second week, third week, half of, first half, second half,
     quarter of, part of, rest of, remainder of, turn of, day of, early in, late in, earlier in, later in, year ending,
     year ended, quarter ending, quarter ended, months ending, months ended, week ending, week commencing,
     week beginning, week starting, this time, same time, same period, same day, same week, same month, same quarter,
     few days, few weeks, few months, first day, last day, this day, this date]

  # Four digits may be an amount after these,
  range_weak_year_cues:
    [of, for, from, by, "on", over, within, across, up to, through, thru, starting, starting from, older than]
  # and after these if they are round, or if a plural follows: "a laptop for 2000", "after 2048 rows".
  range_cues_of_amounts: [for, of, up to, starting, starting from]
  range_cues_of_counts: [after, for, of, by, from, up to, through, over, within, "on", older than]
  range_arithmetic:
    [divided, divide, multiplied, multiply, divisible, root, factors, multiples, prime, primes, sum, integers, numbers]
  # What happens on a date. For what happens once, "not built after 2010" means "built by 2010".
  range_one_time_verbs:
    [released, published, built, made, born, founded, created, written, issued, signed, filed, hired, launched,
     produced, manufactured, constructed, established, recorded, registered, submitted, uploaded, added, opened, placed,
     dated, painted]
  range_dated_verbs:
    [released, published, built, made, born, founded, created, written, issued, signed, filed, hired, launched,
     produced, manufactured, constructed, established, recorded, registered, submitted, uploaded, added, opened, placed,
     dated, painted, updated, modified, edited, closed, due, died, shipped, delivered, expiring, expire, expires,
     completed, happened, history, years]

  # ---- Joining ----
  range_between: [between, btwn, in between]
  range_from: [from]
  range_to: [to, "-", –, —, through, thru, until, till, up to, ..]
  range_and: [and, "&"]
  range_and_also: [and, but, ",", ", and", ", but", yet, "&"]
  range_list_joiners: [and, or, ",", ", and", ", or", "&", vs, vs., versus, compared to, compared with, against]
  range_totals: [how many, how much, total]
  range_comparing: [compare, compared, comparing, comparison, vs, versus, difference, each, in both, respectively]

  # ---- What surrounds a range ----
  range_negations: [not, "n't", never, cannot, "no", nothing, none, without, nobody, neither, nor]
  range_noun_negations: ["no", without]
  range_exclusions:
    [except, excluding, exclude, other than, apart from, aside from, besides, outside, ignore, ignoring, skip, omit,
     hide, leave out, filter out, avoid, anything but, rather than, instead of, unless, everything but, all but]
  # An exclusion reaches these across a comma: "all orders except, of course, those from 2025".
  range_pro_forms: [those, ones, the ones, the one, any that]
  # After a range, these turn it down: "over $300 is too much".
  range_rejections:
    [is too, are too, "'s too", would be too, seems too, feels too, way too, far too, bit too, little too, just too,
     out of my, out of our, beyond my, beyond our, out of budget, out of the question, no good, no use,
     a no go, a dealbreaker, a deal breaker, unacceptable, not acceptable, not ok, not okay, not an option,
     "isn't an option", "won't do", "won't work", "can't afford", cannot afford, "don't want",
     is outdated, are outdated, is overkill, is useless, are useless, is not enough, "isn't enough"]
  range_harmless_negations:
    ["n't find", not find, cannot find, "n't remember", "n't recall", not sure, "n't know", not only, "n't mind"]
  # A negation reaches a range through these, and through the verbs of amounts: "I don't want to spend over $45".
  range_see_through:
    [be, is, are, been, being, have, has, want, wanna, to, go, going, take, takes, taking, last, run, any, anything, it,
     really, afford, ever, much, get, exceed, a, looking, willing, need, drive, walk, travel, wait, contain, use,
     lasting, lasts, show, me, include, give, see]
  range_fillers:
    [have, has, had, having, want, need, like, looking, get, got, just, only, ideally, preferably, somewhere, anything,
     something, nothing, where, which, who]
  range_clause_breaks: [",", ;, but, and, because, so, if, though, although, –, —, (, )]
  range_subordinators: [after, before, since, when, while]
  range_relatives: [that, which, who, where, I, we, you]
  # A clause that starts with one of these only gives background, unless it holds a wish.
  range_tellers: [I, we, it, he, she, they]
  range_own_possessives: [my, our]
  range_wishes:
    [need, needs, want, wants, wanna, looking, look for, searching, seeking, shopping for, interested, "'d like",
     would like, "'d love", prefer, preferably, ideally, budget, spend, afford, must, should, has to, have to, find,
     wondering, wonder, curious, know, researching, "'m after", require, hoping, can pay, can go, care about,
     "can't cost", "can't be", "can't weigh", "can't go", "can't take", "can't exceed", cannot cost, cannot be,
     cannot exceed, would be, would do, will do, would work]
  # A count in a question that starts like this is part of a task, unless the task is a search.
  range_how_to:
    [how to, how do I, how can I, how do you, can I, is it possible, is there a way, why does, why do, why is]
  range_searching: [find, see, get, list, show, search, filter, export, view, pull, book, buy, rent]
  range_hedges: [about, around, approximately, roughly, circa, than, nearly, almost]
  range_hedges_after: [or so]
  range_offset_counts: [a, the, few, several, some]
  range_offset_cues: [before, after, from, prior to, of]
  # "From 5 to 8" is no range after these.
  range_changes:
    [change, changed, changing, raise, raised, raising, increase, increased, increasing, decrease, decreased, reduce,
     reduced, reducing, lower, lowered, upgrade, upgraded, upgrading, downgrade, migrate, migrating, move, moved,
     moving, switch, switched, switching, convert, converting, update, updating, go, goes, going, went, gone, jump,
     jumped, rise, rose, fall, fell, drop, dropped, grow, grew, bump, bumped, cut, extend, extended, resize, scale,
     scaling, expand, shrink, accelerate, adjust, set, round, count, add, compare, ratio, improve, boost, transfer]
  range_upgrading: [upgrade, upgraded, upgrading, downgrade, migrate, migrating, switch, switching, convert, converting]
  range_rescheduling: [move, moved, change, changed, reschedule, rescheduled, postpone, postponed, push, pushed, shift]
  # "Over 3 years" is a duration after these.
  range_over: [over]
  range_spreading:
    [spread, split, pay, paid, repay, repaid, payments, growth, grow, change, changed, trend, trends, average, averaged,
     depreciate, depreciated, amortize, amortized, interest, compounded, return, returns, evolved]
  range_clock:
    [open, opens, meeting, meetings, appointment, appointments, call, slot, slots, free, available, today, tomorrow,
     tonight, yesterday, Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
  range_teams:
    [world cup, cup, team, squad, championship, championships, league, football, soccer, cricket, rugby, hockey,
     basketball, euros, euro, tournament, national, fixtures, coach, side]
  # A number after one of these says which, and not how much.
  range_labels:
    [version, versions, v, port, ports, page, pages, chapter, chapters, section, sections, verse, verses, line, lines,
     row, column, step, steps, question, questions, episode, episodes, season, seasons, room, flight, route, error,
     code, id, number, "no.", "#", ticket, order, invoice, part, model, form, iso, rfc, phone, call, ext, extension,
     build, release, windows, office, excel, word, outlook, server, studio, autocad, python, java, node, android, ios,
     macos, ubuntu, php, iphone, fifa, rtx, gtx, won, lost, beat, score was, top, first, out of, past, next, the last]
  range_no_spans: [difference, differences, versions, ports, choose, choosing, decide, deciding, switch, switching]
  # Between these, a range is a term to explain: "what does year to date mean".
  range_before_a_term: [define, definition of, meaning of, meant by, what does]
  range_after_a_term: [mean, means, stand for, stands for, meaning, definition]
  # In a sentence with one of these, < and > are operators.
  range_signs_of_code: ["{", "}", "==", "!=", "&&", "||", if (, while (, for (, select *]
  # Phrases that only look as if they held a cue.
  range_false_cues:
    [air max, pro max, mad max, hbo max, 3ds max, 737 max, set up to, sign up to, signed up to, add up to, adds up to,
     round up to, rounded up to, count up to, back up to, hook up to, usa today, today show, psychology today,
     india today, tomorrow never dies, edge of tomorrow, last week tonight, tonight show, century fox, roll over,
     hand over, carry over, switch over, game over, free shipping over, free delivery over, shipping on orders over,
     delivery on orders over, free shipping above, free delivery above]

  # ---- How many answers are wanted: "name THREE metals" ----
  count_cues:
    [the, best, first, last, any, name, list, give, me, are, were, what, which, least, state, identify, describe,
     explain, suggest, recommend, show]
  count_rankings: [top]  # no plural need follow
  count_pronoun_cues: [which, the]  # "which one" is no count
