"""The three papers' tables."""
