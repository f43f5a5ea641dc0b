"""A carousel's slides: their words, and which of them a story makes."""
