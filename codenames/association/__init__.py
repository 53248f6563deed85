"""Our model of how people guess, and the search for the clue that does best under it."""
