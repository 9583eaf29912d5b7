"""Scores of single sentences."""
