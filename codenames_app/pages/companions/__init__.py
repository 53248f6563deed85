"""The pages of Wordle, Hangman, Guess Who and Minesweeper."""
