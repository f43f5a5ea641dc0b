"""Reads what came of the outlet's posts, and learns from it."""
