"""Tokens, clients and tests of the accounts, and the hosting of cards."""
