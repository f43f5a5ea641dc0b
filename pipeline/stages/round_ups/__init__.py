"""The stages of a round-up. Each runs the ordinary agent once for every story, side by side."""
