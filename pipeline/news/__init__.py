"""Collecting news, and screening it into stories."""
