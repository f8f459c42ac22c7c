"""What is known about English words: frequency, usual case, inflection and WordNet."""
