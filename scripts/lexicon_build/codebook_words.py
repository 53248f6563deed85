"""Make the codebooks' word lists and our deck of key cards."""

import json
from collections.abc import Iterator
from pathlib import Path

from wordfreq import zipf_frequency

from codenames.codebook.dictionary import MOST_CODES
from codenames.codebook.key_file import MAX_KEY_CARDS
from codenames.codebook.words import DICTIONARY, OUR_KEY_CARDS, USERS_KEY_CARDS, VERSION
from codenames.deal import deal
from codenames.lexicon.offensive import is_offensive
from codenames.text import fold

from .sources import Sources

KEY_CARDS = 40
# Far from the seeds that people try, so that an ordinary deal is not a key card by accident.
KEY_SEED = 7_000_000_000
# Four rotations, for each of two colours.
CODES_A_CARD = 8
SIZES = {
    OUR_KEY_CARDS: KEY_CARDS * CODES_A_CARD * 4,
    USERS_KEY_CARDS: MAX_KEY_CARDS * CODES_A_CARD * 3,
    DICTIONARY: MOST_CODES * 3,
}
# A code word is said for no reason, so it must be harmless in every sense. With tens of thousands
# to spare, anything that WordNet files under these is left out, and anything with these letters.
UNWELCOME_SYNSETS = (
    "obscenity.n.02 ethnic_slur.n.01 disparagement.n.01 sexual_activity.n.01 sex_crime.n.01 "
    "reproductive_organ.n.01 erogenous_zone.n.01 body_waste.n.01 killing.n.02 killer.n.01 "
    "sex_offender.n.01 prostitute.n.01 libertine.n.01 homosexual.n.01 simpleton.n.01 slave.n.01 "
    "bigot.n.01 sexual_desire.n.01 unpleasant_woman.n.01 disease.n.01 torture.n.05 "
    "mental_disorder.n.01 mental_illness.n.01 drug_of_abuse.n.01 dead_person.n.01 syndrome.n.02"
)
UNWELCOME_LETTERS = (
    "nigg negr fag sex porn erot rapis slav nazi racis retard cock tard cunt shit piss whor slut "
    "bitch homo lesb queer gyp molest incest suicid terroris fetish nude nudi semit spastic crippl "
    "abort lynch murder idiot moron stupid savag damn perver sadis masoch urina erectil "
    "sperm pussy orgi squaw colored transves dwarf virgin lustf lusti suck titill breast hump "
    "papoose spook spinster genocid holocaust aborigin fascis ghetto psycho autis corpse jerk "
    "loser harass abus bum imbecil lunatic eunuch gigolo hussy harlot wench heathen infidel "
    "handicap seduc naked nipple gook coon jihad apartheid swastika supremacis pleasuring"
)


def build_codebook(sources: Sources, folder: Path) -> None:
    """Write the files of this version that are missing. Released ones must never change."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = {name: folder / f"{name}.v{VERSION}.txt" for name in (*SIZES, "key_cards")}
    if all(path.exists() for path in paths.values()):
        return
    words = sorted(_harmless_words(sources), key=lambda word: (-zipf_frequency(word, "en"), word))
    # A card is often ruled out, and a first name owes its frequency to the name.
    unfit = set(sources.cards) | sources.scowl("upper", 50) | sources.scowl("proper-names", 50)
    plain = [word for word in words if word not in unfit and _is_plain_noun(sources, word)]
    ours, users = SIZES[OUR_KEY_CARDS], SIZES[USERS_KEY_CARDS]
    taken = set(plain[: ours + users])
    lists = {
        OUR_KEY_CARDS: plain[:ours],
        USERS_KEY_CARDS: plain[ours : ours + users],
        DICTIONARY: [word for word in words if word not in taken][: SIZES[DICTIONARY]],
    }
    for name, listed in lists.items():
        if len(listed) != SIZES[name]:
            raise ValueError(f"{name} needs {SIZES[name]} words, and there are {len(listed)}")
        paths[name].write_text("\n".join(listed) + "\n", "utf-8")
    paths["key_cards"].write_text("\n".join(_key_cards()), "utf-8")


def _harmless_words(sources: Sources) -> Iterator[str]:
    from spacy.lang.en.stop_words import STOP_WORDS

    wordnet = sources.wordnet
    unwelcome = _unwelcome(sources)
    letters = UNWELCOME_LETTERS.split()
    american = {
        word
        for dialect in ("english", "american")
        for size in (10, 20, 35, 40, 50)
        for word in (sources.scowl_folder / f"{dialect}-words.{size}").read_text("utf-8").split()
    }
    for word in american - STOP_WORDS:
        if len(word) < 3 or not (word.isascii() and word.isalpha() and word.islower()):
            continue
        forms = {word, *(base for pos in "nvar" for base in wordnet._morphy(word, pos))}
        if forms & unwelcome or any(map(is_offensive, forms)):
            continue
        if not any(part in word for part in letters):
            yield word


def _unwelcome(sources: Sources) -> set[str]:
    blocklists = sources.reference / "blocklists"
    words = set((blocklists / "ldnoobw.txt").read_text("utf-8").splitlines())
    for entry in json.loads((blocklists / "dsojevic.json").read_text("utf-8")):
        words.update(entry["match"].split("|"))
    for root in map(sources.wordnet.synset, UNWELCOME_SYNSETS.split()):
        for synset in (root, *root.closure(lambda s: s.hyponyms()), *root.in_usage_domains()):
            words.update(synset.lemma_names())
    return set(map(fold, words))


def _is_plain_noun(sources: Sources, word: str) -> bool:
    wordnet = sources.wordnet
    is_base = all(base == word for pos in "nva" for base in wordnet._morphy(word, pos))
    return is_base and bool(wordnet._morphy(word, "n"))


def _key_cards() -> Iterator[str]:
    """Seeded deals, half of them started by each team."""
    yield "# Our own deck of key cards: R red, B blue, N neutral, A assassin.\n"
    for number in range(KEY_CARDS):
        first = ("red", "blue")[number % 2]
        board = deal(seed=KEY_SEED + number, first=first)
        letters = "".join(card.role[0].upper() for card in board.cards)
        yield "".join(f"{letters[start : start + 5]}\n" for start in range(0, len(letters), 5))
