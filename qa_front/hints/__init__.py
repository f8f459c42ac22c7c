"""Hints for a retrieval step, from a question's reading and its label."""
