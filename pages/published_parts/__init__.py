"""The parts of the Published page."""
