"""The frozen word lists. Changing one would change what earlier clues mean."""

from collections.abc import Sequence
from functools import cache

from codenames.datafiles import data_path

VERSION = 1
#: The lists share no word, so a clue tells which codebook it is from.
DICTIONARY, OUR_KEY_CARDS, USERS_KEY_CARDS = LISTS = ("dictionary", "our_keys", "users_keys")


class CodeWords:
    """Words, the commonest first. With `codes` codes, every `codes`-th word means the same."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self._places = dict(zip(words, range(len(words)), strict=True))

    def __contains__(self, word: str) -> bool:
        return word in self._places

    def spellings(self, code: int, codes: int) -> Sequence[str]:
        return self.words[code::codes]

    def code(self, word: str, codes: int) -> int:
        return self._places[word] % codes


@cache
def word_list(name: str) -> CodeWords:
    return CodeWords(data_path("codebook", f"{name}.v{VERSION}.txt").read_text("utf-8").split())


def is_listed(word: str) -> bool:
    return any(word in word_list(name) for name in LISTS)
