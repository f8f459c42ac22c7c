"""Measures a model on labelled questions, and checks rule files and edits to them."""
