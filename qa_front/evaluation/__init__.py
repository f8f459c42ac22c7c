"""Measures a model on labelled questions, reports on it, and checks rule files and edits to them."""
