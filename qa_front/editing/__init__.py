"""Tools for people who edit rules: they run the analyzer, so they stand above it."""
