"""What Warta does on each platform, and the tokens and card hosting that this takes."""
