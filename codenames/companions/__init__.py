"""Solvers for Wordle, Hangman, Guess Who and Minesweeper."""
