import tests  # noqa: F401  (keeps every benchmark from Steam's real store)
