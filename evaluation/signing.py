"""The signature that goes beside a player's results."""

from collections.abc import Iterable

from codenames.player import Player, full_signature


def signed(player: Player, languages: Iterable[str]) -> str:
    """Sign the player as it plays each of these languages. One that it cannot play is refused."""
    speakers = (player.in_language(language) for language in sorted(set(languages)))
    return " ".join(dict.fromkeys(map(full_signature, speakers)))
