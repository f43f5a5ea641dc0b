"""The spending caps, and the model calls that count against them."""
