"""Where news comes from. `reading.Reader` reads any of them."""
