"""The presets, one spaCy config each."""

PRESETS = ("fast", "full", "centroid", "cluster", "bilstm")
