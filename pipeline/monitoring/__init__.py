"""What is wrong right now: health, alerts and `doctor`."""
