"""A run's checkpoint and files, and how much work may wait."""
