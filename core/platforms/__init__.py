"""The rules of each platform that Warta posts to."""
