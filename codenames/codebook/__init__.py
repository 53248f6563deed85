"""Clues that are codes for the positions of a team's cards.

A code must read the same in every release, so nothing that decodes one depends on the lexicon or
on the legality check. Each code has several spellings instead, and the generator picks a fit one.
"""
