"""Results on disk. Nothing here is the only copy."""
