"""Training and packaging."""
