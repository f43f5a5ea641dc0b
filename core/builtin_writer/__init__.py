"""The writer that needs no model: it arranges the source's own sentences."""
