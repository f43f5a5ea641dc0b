import os

# Nothing can listen on port 0, so a test with no store of its own is refused at once.
NO_STORE = "http://127.0.0.1:0"
os.environ["WARTA_STEAM_STORE_URL"] = NO_STORE  # for fixtures that outlive one test
