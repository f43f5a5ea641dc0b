"""X and Instagram."""
