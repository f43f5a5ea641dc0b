"""The outside world. Connectors name failures and decide nothing editorial."""
