"""Sentences, addresses, typed values and hashes."""
