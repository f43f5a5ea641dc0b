"""Carries approved posts to the platforms, once each."""
