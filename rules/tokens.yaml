# How spaCy's tokenizer splits English. It splits at spaces, and then only at the marks listed here. So hyphenated words,
# paths, addresses, flags and other code stay whole. Curly quotes count as their plain forms.
word_lists:
  marks_before_a_word: ['"', "'", "(", "[", "{", "¿", "¡", "–", "—"]
  marks_before_a_number: ["$", "£", "€", "¥", "₹", "<=", ">=", "<", ">", "~"]
  marks_after_a_word: ['"', "'", ")", "]", "}", ",", ";", ":", "?", "!", ".", "–", "—"]
  marks_after_a_number: ["%", "€"]
  # Only between letters: "1,000" and "3:30" stay whole.
  marks_between_words: [",", ";", "?", "!", "--", "–", "—"]
  contraction_endings: ["n't", "'s", "'re", "'ve", "'ll", "'d", "'m"]
  # Their full stop ends no sentence, whatever their case. Initials such as "J." and "U.S." need no entry.
  dotted_abbreviations:
    [Mr., Mrs., Ms., Messrs., Dr., Prof., Rev., Fr., Hon., Jr., Sr., St., Ste., Mt., Ft., Gen., Col., Maj., Capt., Lt.,
     Sgt., Cpl., Pvt., Adm., Cmdr., Gov., Sen., Rep., Pres., Inc., Ltd., Corp., Bros., Co., Dept., Univ., Ave., Blvd.,
     Rd., "No.", Nos., Fig., vs., cf., ca., al., approx., vol., pp., Ph.D., Jan., Feb., Apr., Jun., Jul., Aug., Sep., Sept., Oct., Nov., Dec.]
  # A word and its lemma, where WordNet has none.
  lemma_exceptions:
    ["n't not", "'s be", "'re be", "'m be", "'ve have", "'ll will", "'d would", ca can, wo will, ai be, i I, me I, us we,
     him he, them they]
