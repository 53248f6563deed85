"""What the pages keep track of: a real table, a board being entered, links and saved games."""
