"""The rules of health, and the remedy for each fault."""
