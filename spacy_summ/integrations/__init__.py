"""Adapters for retrieval frameworks. Each needs the extra of its name."""
