"""The commands of Wordle, Hangman, Guess Who and Minesweeper."""
