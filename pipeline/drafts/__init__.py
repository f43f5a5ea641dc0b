"""A draft's revisions and state, and what blocks its approval."""
