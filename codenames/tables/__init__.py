"""Games in progress: the store, seats, a real table and its draft, links and saved games."""
