"""The steps of screening: reading items, filing them in stories, and ranking those."""
