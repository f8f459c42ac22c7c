# The words of date and number ranges.
word_lists:
  # What comes before the value in a constraint.
  date_before: [before, prior to, earlier than]
  date_until: [until, till, by, up to, through, no later than, not after, on or before]
  date_after: [after, later than]
  date_since: [since, no earlier than, not before, on or after, starting]
  date_within: [in, during, "on", of, for, from, as of]
  number_below: [under, below, less than, fewer than, cheaper than, smaller than, shorter than, younger than, lower than, "<"]
  number_at_most: [at most, up to, within, no more than, not more than, not over, not above, max, maximum, "<="]
  number_above: [over, above, more than, greater than, larger than, longer than, older than, higher than, taller than, ">"]
  number_at_least: [at least, no less than, no fewer than, not less than, not under, not below, min, minimum, ">="]
