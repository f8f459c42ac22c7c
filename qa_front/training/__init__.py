"""Trains, extends and compares models."""
