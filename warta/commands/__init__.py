"""One module a command. Each imports its work late, so that the others start quickly."""
