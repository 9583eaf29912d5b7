"""Ways to weigh and select sentences."""
