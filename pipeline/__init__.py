"""Order and memory: the desk, the workflows and the store."""
