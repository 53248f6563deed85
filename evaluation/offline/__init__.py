"""Measure generators and guessers against recorded play and against one another."""
