"""The process that takes work from the queues and does the chores."""
