"""Relevance to a question, and whether the sources answer it."""
