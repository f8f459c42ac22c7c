"""Thin adapters to other libraries. Import the one that you need."""
