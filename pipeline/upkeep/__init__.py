"""Dropping old data, and restoring a backup."""
