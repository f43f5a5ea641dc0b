"""One file, one agent, one `run`."""
