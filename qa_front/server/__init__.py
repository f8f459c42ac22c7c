"""`qa-front serve`: the HTTP API and its page."""
