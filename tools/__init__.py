"""Rebuilds the shipped models and measures them. Run each tool as `python -m tools.<name>`."""
