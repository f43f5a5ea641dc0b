"""The state of each platform's account, its tests, and the renewal of its token."""
