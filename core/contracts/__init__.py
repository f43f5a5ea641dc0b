"""The models that every hand-off is validated against."""
