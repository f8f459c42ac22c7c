"""From a message as it was typed to its words and the questions in it."""
