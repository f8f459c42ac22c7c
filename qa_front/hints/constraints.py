"""Dates and numbers that a question states, as ranges."""

from qa_front.ranges.finder import ConstraintFinder

__all__ = ["ConstraintFinder"]
