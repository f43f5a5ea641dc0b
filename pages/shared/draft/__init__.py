"""What the Captions and Review pages are made of."""
