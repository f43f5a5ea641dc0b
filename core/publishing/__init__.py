"""The rules of publishing, with the clock passed in."""
