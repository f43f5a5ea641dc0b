"""Prices in rupiah: the official one on Steam, or a conversion at the saved rate."""
