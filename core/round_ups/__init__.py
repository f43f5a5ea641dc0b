"""A round-up: several stories in one post, each held to its own sources."""
