"""One module a stage: it reads the store, runs its agent and says what to save."""
