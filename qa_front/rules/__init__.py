"""Rule files: their schema, reading, layering, matching and checking."""
