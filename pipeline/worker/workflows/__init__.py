"""Durable workflows. To change the steps of one, register a new name and keep the old."""
