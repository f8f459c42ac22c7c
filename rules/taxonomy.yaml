# Li & Roth's 6 coarse and 50 fine classes (2002), with the hints that each gives to a retrieval step.
# A fine label takes from its coarse class whatever it leaves out. Most word lists are in units.yaml.
labels:
  ABBR:
    name: abbreviation
    description: An abbreviation, or what one stands for.
    strategy: abbreviation
  ABBR:abb:
    name: abbreviation
    description: The short form of a name or phrase.
    answer_regex: '\b(?-i:[A-Z][A-Za-z.]?[A-Z][A-Z.]*)'
  ABBR:exp:
    name: expansion
    description: What an abbreviation stands for.
    entity_types: [ORG]

  DESC:
    name: description
    description: A definition, a description or an explanation.
    strategy: description
  DESC:def:
    name: definition
    description: What a word or thing means.
    strategy: definition
  DESC:desc:
    name: description
    description: What happened, what something is like, a difference, or advice.
  DESC:manner:
    name: manner
    description: How something works or is done.
    strategy: procedure
  DESC:reason:
    name: reason
    description: A cause or a purpose.
    strategy: explanation

  ENTY:
    name: entity
    description: A thing.
    strategy: entity
  ENTY:animal:
    name: animal
    description: An animal, breed or microbe, real or fictional.
    synsets: [animal.n.01, microorganism.n.01]
  ENTY:body:
    name: body part
    description: An organ, bone, gland or part of a cell.
    synsets: [body_part.n.01]
  ENTY:color:
    name: colour
    description: A colour.
    synsets: [color.n.01]
  ENTY:cremat:
    name: creative work
    description: A book, film, song, show, painting, newspaper or video game.
    entity_types: [WORK_OF_ART]
  ENTY:currency:
    name: currency
    description: The name of a currency.
    synsets: [monetary_unit.n.01]
  ENTY:dismed:
    name: disease or medicine
    description: A disease, phobia, drug or treatment.
    synsets: [ill_health.n.01, drug.n.01, disorder.n.01]
  ENTY:event:
    name: event
    description: A war, battle, holiday, era or disaster.
    entity_types: [EVENT]
  ENTY:food:
    name: food
    description: A food or a drink.
    synsets: [food.n.01, food.n.02]
  ENTY:instru:
    name: musical instrument
    description: A musical instrument.
    synsets: [musical_instrument.n.01]
  ENTY:lang:
    name: language
    description: A language.
    entity_types: [LANGUAGE, NORP]
    synsets: [natural_language.n.01]
  ENTY:letter:
    name: letter
    description: A letter of an alphabet.
    synsets: [letter.n.02]
  ENTY:other:
    name: other entity
    description: Any other thing, such as a genre, award, law, tool or concept.
  ENTY:plant:
    name: plant
    description: A plant, tree or flower.
    synsets: [plant.n.02]
  ENTY:product:
    name: product
    description: A brand, model or piece of software.
    entity_types: [PRODUCT, ORG]
  ENTY:religion:
    name: religion
    description: A religion or denomination.
    entity_types: [NORP]
    synsets: [religion.n.01, religion.n.02]
  ENTY:sport:
    name: sport
    description: A sport, game or tournament.
    synsets: [sport.n.01, game.n.01]
  ENTY:substance:
    name: substance
    description: An element, material, ingredient or fuel.
    synsets: [substance.n.01]
  ENTY:symbol:
    name: symbol
    description: A symbol, sign, logo or chemical formula.
  ENTY:techmeth:
    name: technique
    description: A technique or method.
    strategy: procedure
  ENTY:termeq:
    name: equivalent term
    description: What something is called, or another name for it.
    strategy: term
  ENTY:veh:
    name: vehicle
    description: A ship, car, aircraft or spacecraft.
    entity_types: [PRODUCT]
    synsets: [vehicle.n.01]
  ENTY:word:
    name: word
    description: A word with some property, such as a synonym, plural or rhyme.
    strategy: term

  HUM:
    name: human
    description: A person or a group of people.
    strategy: entity
  HUM:desc:
    name: description of a person
    description: Who a named person is or was.
    strategy: definition
  HUM:gr:
    name: group
    description: A company, team, band, party, university or people.
    entity_types: [ORG, NORP]
    synsets: [social_group.n.01]
  HUM:ind:
    name: individual
    description: A person, character or god.
    entity_types: [PERSON]
  HUM:title:
    name: title
    description: An occupation, office or position.
    synsets: [person.n.01]

  LOC:
    name: location
    description: A place.
    strategy: entity
    entity_types: [GPE]
  LOC:city:
    name: city
    description: A city or town.
    synsets: [city.n.01, town.n.01]
  LOC:country:
    name: country
    description: A country or nationality.
    entity_types: [GPE, NORP]
    synsets: [country.n.02, state.n.04]
  LOC:mount:
    name: mountain
    description: A mountain or a range.
    entity_types: [LOC]
    synsets: [mountain.n.01, mountain_peak.n.01, range.n.04]
  LOC:other:
    name: other location
    description: Any other place, such as a river, continent, building, address or web site.
    entity_types: [GPE, LOC, FAC]
    # A URL, a path or a file's name.
    answer_regex: '\b(?:https?://|www\.)\S|(?<![\w/])(?:~|\.\.?|\$\w+)?/\.?[a-z_][\w.-]+|\b[a-z]:\\\w|%\w+%\\|\w\.\L<answer_file_endings>\b'
  LOC:state:
    name: state
    description: A state or province.
    synsets: [state.n.01]

  NUM:
    name: number
    description: A number, quantity or date.
    strategy: number
    entity_types: [QUANTITY]
    answer_regex: '(?:\d[\d,.]*+|\b\L<number_words>\b)'
  NUM:code:
    name: code
    description: A phone number, postal code or other code.
    entity_types: [CARDINAL]
    answer_regex: '\b\w*\d[\w-]{2,}'
  NUM:count:
    name: count
    description: How many, or how much of a stuff.
    entity_types: [CARDINAL]
  NUM:date:
    name: date
    description: A date, year, day or time of day.
    strategy: date
    entity_types: [DATE, TIME]
    answer_regex: '\b(?:1\d{3}|20\d\d)s?\b|\b(?-i:\L<months>|\L<weekdays>)\b|\b\d{1,2}(?::\d\d| ?[ap]\.?m\b)|\b\d+ (?:BCE?|AD|CE)\b|\b\w+(?:st|nd|rd|th)[ -]century'
  NUM:dist:
    name: distance
    description: A length, height, depth or distance.
    answer_regex: '(?:\d[\d,.]*+|\b\L<number_words>\b)(?: \L<number_words>)?[ -]?\L<length_units>(?!\w)'
  NUM:money:
    name: money
    description: A price, salary or other amount of money.
    entity_types: [MONEY]
    answer_regex: '[$£€¥] ?\d[\d,.]*|(?:\d[\d,.]*+|\b\L<number_words>\b)(?: \L<number_words>)?[ -]?\L<money_units>(?!\w)'
  NUM:ord:
    name: ordinal
    description: A rank, or which one by number.
    entity_types: [ORDINAL]
    answer_regex: '\b(?:\d+(?:st|nd|rd|th)|first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th|last)\b'
  NUM:other:
    name: other number
    description: Any other number, such as a population, score or frequency.
    entity_types: [CARDINAL, QUANTITY]
  NUM:perc:
    name: percentage
    description: A percentage, fraction, rate or odds.
    entity_types: [PERCENT]
    answer_regex: '(?:\d[\d,.]*+|\b\L<number_words>\b) ?(?:%|per ?cent)|\b(?:half|thirds?|quarters?)\b'
  NUM:period:
    name: period
    description: A duration or an age.
    entity_types: [DATE, TIME]
    answer_regex: '(?:\d[\d,.]*+|\b\L<number_words>\b)(?: \L<number_words>)?[ -]?\L<time_units>(?!\w)|\b(?!(?:1\d|20)\d0s)\d[\d.]*+ ?\L<answer_time_symbols>(?![^\W\d])|\baged? (?:of )?\d+'
  NUM:speed:
    name: speed
    description: A speed.
    answer_regex: '(?:\d[\d,.]*+|\b\L<number_words>\b)(?: \L<number_words>)?[ -]?(?:\L<speed_units>|\L<answer_speed_symbols>)(?!\w)'
  NUM:temp:
    name: temperature
    description: A temperature.
    answer_regex: '(?:\d[\d,.]*+|\b\L<number_words>\b)(?: \L<number_words>)?[ -]?\L<temperature_units>(?!\w)'
  NUM:volsize:
    name: size
    description: A size, area or volume.
    answer_regex: '(?:\d[\d,.]*+|\b\L<number_words>\b)(?: \L<number_words>)?[ -]?(?:\L<size_units>|\L<answer_size_symbols>)(?!\w)'
  NUM:weight:
    name: weight
    description: A weight.
    answer_regex: '(?:\d[\d,.]*+|\b\L<number_words>\b)(?: \L<number_words>)?[ -]?\L<weight_units>(?!\w)'

word_lists:
  # As technical texts write them: "5min", "8 KiB".
  answer_time_symbols: [ns, us, µs, ms, msec, s, sec, secs, min, mins, h, hr, hrs, d, wk, wks, yr, yrs]
  answer_size_symbols: [B, K, M, G, KiB, MiB, GiB, TiB, PB, bit, bits, byte, kilobytes, terabytes, px, pixels]
  answer_speed_symbols: [bps, kbps, Gbps, kbit/s, Mbit/s, Gbit/s, KB/s, MB/s, GB/s, MHz, GHz, fps]
  answer_file_endings: [conf, cfg, ini, json, yaml, yml, toml, xml, log, txt, env, properties, com, org, gov]
