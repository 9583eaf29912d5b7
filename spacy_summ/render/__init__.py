"""Summaries out."""
