"""Pure rules that turn items into stories: grouping, kind, rank and novelty."""
