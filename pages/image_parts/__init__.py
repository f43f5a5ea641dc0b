"""The card studio's panels."""
