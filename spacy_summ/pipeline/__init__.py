"""spaCy components, extension attributes and the Summary."""
