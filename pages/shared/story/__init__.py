"""The pieces of the Screening page."""
