"""The shipped words and their vectors. Everything here is read-only and safe to share."""

from codenames.lexicon.words import Lexicon, load_lexicon

__all__ = ["Lexicon", "load_lexicon"]
