"""The languages that can be played. Each but English is a pack: a folder of `data/languages`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Final, Self

from codenames.datafiles import data_path
from codenames.errors import InvalidInputError
from codenames.lexicon.families import ENGLISH_FAMILIES, Families
from codenames.lexicon.offensive import is_offensive
from codenames.lexicon.pack import PackLexicon
from codenames.lexicon.pack_families import PackFamilies
from codenames.lexicon.words import Lexicon, load_lexicon
from codenames.text import fold, quoted

ENGLISH: Final = "en"


@dataclass(frozen=True)
class Language:
    """English. Each part is read when it is first used."""

    code: str
    #: In English, and as its speakers say it.
    name: str
    own_name: str

    @property
    def families(self) -> Families:
        """Its spelling key, and which words are forms of which."""
        return ENGLISH_FAMILIES

    @property
    def lexicon(self) -> Lexicon:
        return load_lexicon()

    @cached_property
    def deck(self) -> tuple[str, ...]:
        """The cards that are dealt by default."""
        return tuple(data_path("deck.txt").read_text("utf-8").splitlines())

    def is_offensive(self, word: str) -> bool:
        """Say whether no generator may offer the word."""
        return is_offensive(word)

    def word_list(self, name: str) -> frozenset[str]:
        """The keys on its list of "stigmas" or of "peoples"."""
        return _listed(data_path("families"), name)


@dataclass(frozen=True)
class Pack(Language):
    """Another language. docs/languages.md says what its folder holds."""

    folder: Path
    #: Its language.toml.
    settings: Mapping[str, Any] = field(compare=False, repr=False)

    @classmethod
    def at(cls, folder: Path) -> Self:
        settings = tomllib.loads((folder / "language.toml").read_text("utf-8"))
        return cls(folder.name, settings["name"], settings["own_name"], folder, settings)

    @property
    def built(self) -> Path:
        """Where `scripts/build_language.py` writes."""
        return self.folder / "built"

    @cached_property
    def families(self) -> Families:
        return PackFamilies(self.built, self.settings)

    @cached_property
    def lexicon(self) -> Lexicon:
        return PackLexicon(self.built, self.code, self.families)

    @cached_property
    def deck(self) -> tuple[str, ...]:
        return tuple((self.folder / "deck.txt").read_text("utf-8").splitlines())

    def is_offensive(self, word: str) -> bool:
        forms = (self.families.key(word), *self.families.base_forms(word))
        return not self.word_list("offensive").isdisjoint(forms)

    def word_list(self, name: str) -> frozenset[str]:
        """The keys on its list of "stigmas", "peoples", "offensive" or "glossed" words."""
        return _listed(self.built, name)


_ENGLISH = Language(ENGLISH, "English", "English")


def languages() -> list[Language]:
    """List English, and then every pack by its name."""
    return [_ENGLISH, *packs()]


@cache
def packs() -> tuple[Pack, ...]:
    """List the languages other than English."""
    found = (Pack.at(built.parent) for built in data_path("languages").glob("*/built"))
    return tuple(sorted(found, key=lambda pack: pack.name))


def load_language(name: object = None) -> Language:
    """Find a language by its code or its name. None is English, and any other is refused.

    >>> load_language("Deutsch").code, load_language("fr-CA").name
    ('de', 'French')
    """
    if name is None or name == ENGLISH:
        return _ENGLISH
    plain = fold(name.replace("_", "-").partition("-")[0]) if isinstance(name, str) else ""
    if language := _by_name().get(plain):
        return language
    known = ", ".join(f"{each.code} ({each.name})" for each in languages())
    raise InvalidInputError(f"{quoted(name)} is not a language here. Use {known}.")


def require_english(language: str, player: str, instead: str = "association") -> None:
    """Refuse a board in another language, for a player that knows only English."""
    if language != ENGLISH:
        raise InvalidInputError(
            f"{player} knows only English, and this board is in {load_language(language).name}. "
            f"Use {instead}."
        )


@cache
def _by_name() -> dict[str, Language]:
    return {fold(name): x for x in languages() for name in (x.code, x.name, x.own_name)}


@cache
def _listed(folder: Path, name: str) -> frozenset[str]:
    return frozenset((folder / f"{name}.txt").read_text("utf-8").split())
