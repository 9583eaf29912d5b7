"""Corpora of document sets with reference summaries."""
