"""Many summaries from one JSON Lines file."""
