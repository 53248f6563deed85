"""Many teams on the same seeded boards, on this machine's cores or on a Dask cluster."""

import hashlib
import os
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import permutations
from pathlib import Path

from joblib import Parallel, delayed

from codenames import registry
from codenames.datafiles import cache_folder
from codenames.errors import InvalidInputError, UnavailableError
from codenames.extras import require
from codenames.text import quoted
from evaluation.offline.games import Dealer, Mode, Outcome, play_game
from evaluation.offline.journal import Fixture, Team, open_journal, read_journal
from evaluation.offline.workers import end_with_parent
from evaluation.signing import signed

# All results are held in memory. It also keeps the boards of different seeds apart.
MAX_GAMES = 1_000_000
_CONNECT_SECONDS = 10

Games = dict[Fixture, Outcome]
_Played = Generator[tuple[Fixture, Outcome], None, None]


@dataclass(frozen=True)
class Tournament:
    """Each team plays each mode on each board. In two-team games it meets every other team twice
    a board, once on each side; a lone team plays itself."""

    teams: Sequence[Team]
    modes: Sequence[str] = (Mode.SOLO,)
    boards: int = 100
    seed: int = 0
    #: Guessers take just the number of cards: they never stop early or take the extra guess.
    exact: bool = False
    dealer: Dealer = field(default_factory=Dealer)

    def fixtures(self) -> list[Fixture]:
        """Every game, board by board. Bad settings are refused here, before any is played."""
        teams = list(dict.fromkeys(self.teams))
        duels = list(permutations(teams, 2)) or [(team, team) for team in teams]
        pairings = [
            (mode.value, blue, red)
            for mode in dict.fromkeys(map(Mode.parse, self.modes))
            for blue, red in (duels if mode is Mode.TWO_TEAM else [(team, None) for team in teams])
        ]
        if not 1 <= (count := self.boards * len(pairings)) <= MAX_GAMES:
            raise InvalidInputError(f"A tournament has 1 to {MAX_GAMES:,} games, not {count:,}.")
        if self.seed < 0:
            raise InvalidInputError(f"The seed must be 0 or more, not {self.seed}.")
        for mode in self.modes:
            self.dealer.start(Mode.parse(mode), 0)
        deck, language = _digest(self.dealer.contents()), self.dealer.language
        checked = [(*pairing, _signatures(language, *pairing[1:])) for pairing in pairings]
        first = self.seed * MAX_GAMES
        return [
            Fixture(mode, first + board, blue, red, self.exact, deck, signatures, language)
            for board in range(self.boards)
            for mode, blue, red, signatures in checked
        ]

    def run(
        self,
        *,
        journal: str | Path | None = None,
        jobs: int = -1,
        scheduler: str | None = None,
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> Games:
        """Play the games that are not yet in the journal, and return all of them in order.

        Without a `journal`, one is kept in the cache folder until the run is complete, so the
        same call resumes. A game in which a player broke down is played again by the next call.
        `jobs` of -1 uses every core. `scheduler` is a Dask cluster's address.
        """
        if jobs < 1 and jobs != -1:
            raise InvalidInputError(f"Use 1 or more jobs, or -1 for every core, not {jobs}.")
        if scheduler and self._has_objects():
            raise InvalidInputError("A cluster cannot play an object. Name it as module:Class.")
        fixtures = self.fixtures()
        path = Path(journal or cache_folder() / "tournaments" / f"{_digest(fixtures)}.jsonl")
        games = read_journal(path)
        todo = [fixture for fixture in fixtures if fixture not in games or games[fixture].breakdown]
        progress(len(fixtures) - len(todo), len(fixtures))
        if todo:
            played = self._on_dask(todo, scheduler) if scheduler else self._here(todo, jobs)
            with open_journal(path) as record, closing(played):
                for done, (fixture, outcome) in enumerate(played, len(fixtures) - len(todo) + 1):
                    record(fixture, outcome)
                    games[fixture] = outcome
                    progress(done, len(fixtures))
        if not (journal or any(outcome.breakdown for outcome in games.values())):
            path.unlink(missing_ok=True)
        return {fixture: games[fixture] for fixture in fixtures}

    def _has_objects(self) -> bool:
        return any(
            registry.generators.is_object(team.generator)
            or registry.guessers.is_object(team.guesser)
            or any(name.startswith("__main__:") for name in (team.generator, team.guesser))
            for team in self.teams
        )

    def _here(self, fixtures: Sequence[Fixture], jobs: int) -> _Played:
        # An object exists in this process alone, and a language model's usage is counted in it.
        names = (name for team in self.teams for name in (team.generator, team.guesser))
        threads = self._has_objects() or registry.LLM in map(registry.player_name, names)
        workers: dict[str, object]
        if threads:
            play, workers = _play_here, {"backend": "threading"}
        else:
            play, workers = _play, {"initializer": partial(end_with_parent, os.getpid())}
        parallel = Parallel(jobs, return_as="generator_unordered", **workers)
        try:
            yield from parallel(delayed(play)(fixture, self.dealer) for fixture in fixtures)
        except BrokenExecutor as error:
            raise UnavailableError(
                "A worker process died: a player crashed it, or memory ran out. The finished games "
                "are kept, and the same run resumes. With one job, a crash shows its cause."
            ) from error

    def _on_dask(self, fixtures: Sequence[Fixture], scheduler: str) -> _Played:
        require("distributed", "Playing on a Dask cluster", extra="dask")
        from distributed import Client, as_completed

        try:
            client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise UnavailableError(
                f"No Dask scheduler answers at {quoted(scheduler)}. Check the address, which "
                "looks like tcp://HOST:8786, or leave it out to play on this machine."
            ) from error
        with client:
            futures = client.map(_play, fixtures, dealer=self.dealer, pure=False)
            for future in as_completed(futures, loop=client.loop):  # type: ignore[no-untyped-call]
                yield future.result()


def _play(fixture: Fixture, dealer: Dealer) -> tuple[Fixture, Outcome]:
    found = _signatures(fixture.language, fixture.blue, fixture.red)
    if found != fixture.signatures:
        raise UnavailableError(
            f"A worker has other players ({', '.join(found)}) than were asked for "
            f"({', '.join(fixture.signatures)}). Give it the same release and the same files."
        )
    return _play_here(fixture, dealer)


def _play_here(fixture: Fixture, dealer: Dealer) -> tuple[Fixture, Outcome]:
    blue, red = (
        (registry.generators.shared(team.generator), registry.guessers.shared(team.guesser))
        for team in (fixture.blue, fixture.red or fixture.blue)
    )
    return fixture, play_game(
        fixture.mode, fixture.seed, blue, red, exact=fixture.exact, dealer=dealer
    )


def _signatures(language: str, *teams: Team | None) -> tuple[str, ...]:
    return tuple(
        signed(player, [language])
        for team in filter(None, teams)
        for player in (
            registry.generators.shared(team.generator),
            registry.guessers.shared(team.guesser),
        )
    )


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]
