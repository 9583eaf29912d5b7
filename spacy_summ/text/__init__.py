"""Sentences, terms and budgets."""
