"""Trains, extends and compares models. Only this package imports scikit-learn."""
