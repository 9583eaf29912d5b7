"""The presets, one spaCy config each."""
