"""Contracts, settings and pure rules. Nothing here touches the network or the database."""
