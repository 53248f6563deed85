import json
import re

import openpyxl
import pytest

import build_word_lists
from codenames.companions.wordle import LENGTHS
from codenames.companions.wordle.lists import Lists
from codenames.companions.wordlists import MAX_BYTES, own_words, parse_words, read_words
from codenames.datafiles.fetch import downloads
from codenames.errors import InvalidInputError, UnavailableError
from codenames.lexicon.offensive import is_offensive
from lexicon_build.word_lists import read_lists

OWN = ("wordle-answers", "wordle-allowed", "hangman", "hangman-phrases")


@pytest.mark.parametrize(
    "text",
    [
        "crane\nslate\ntrace\n",
        "CRANE\r\nSlate \r\n\r\ntrace\r\ncrane",
        "crane, slate, trace",
        "crane slate trace",
        '["crane", "slate", "trace"]',
        '[\n  "crane",\n  "slate",\n  "trace"\n]',
        "word,count\ncrane,12\nslate,7\ntrace,3",
        "crane 0.5\nslate 1e-3\ntrace 12",
        "# mine\n1. crane\n2. slate\n3. trace",
    ],
)
def test_lists_as_people_save_them(text):
    read = parse_words(text)
    assert (read.words, read.skipped) == (("crane", "slate", "trace"), ())


def test_what_is_no_word_is_reported_with_its_line():
    read = parse_words("café\nAaron's\nice cream\nniño")
    assert read.words == ("café", "niño")
    assert read.skipped == ((2, "Aaron's"), (3, "ice cream"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "no words"), (b"1\n2\n", "no words"), (b"a" * (MAX_BYTES + 1), "larger than")],
    ids=["empty", "numbers", "huge"],
)
def test_refused_files(tmp_path, content, cause):
    (tmp_path / "list.txt").write_bytes(content)
    with pytest.raises(InvalidInputError, match=cause):
        read_words(tmp_path / "list.txt")


def test_a_download_is_read_by_name_once_it_is_there(tmp_path, monkeypatch):
    monkeypatch.setenv("CODENAMES_HOME", str(tmp_path))
    name = "wordle/answers-2315"
    with pytest.raises(UnavailableError, match=f"codenames fetch {name}"):
        read_words(name)
    [download] = [item for item in downloads() if item.name == name]
    download.path.parent.mkdir(parents=True)
    download.path.write_bytes(b"crane\n".ljust(download.bytes))
    assert read_words(name).words == ("crane",)


@pytest.mark.parametrize("name", OWN)
def test_our_lists_are_plain_and_clean(name):
    words = own_words(name)
    assert list(words) == sorted(set(words))
    assert all(re.fullmatch("[a-z']+" if "phrases" in name else "[a-z]+", word) for word in words)
    assert not [word for word in words if is_offensive(word)]


def test_our_lists_have_nothing_from_the_public_blocklists(reference):
    folder = reference / "blocklists"
    blocked = set((folder / "ldnoobw.txt").read_text("utf-8").splitlines())
    for entry in json.loads((folder / "dsojevic.json").read_text("utf-8")):
        blocked.update(entry["match"].replace("*", "").split("|"))
    assert not blocked & {word for name in OWN for word in own_words(name)}


@pytest.mark.parametrize("length", LENGTHS)
def test_every_length_has_a_full_game(length):
    lists = Lists.of(None, None, length)
    assert len(lists.answers) > 1000
    assert list(lists.allowed) == sorted(lists.allowed)
    assert set(lists.answers) <= set(lists.allowed) - lists.quiet
    assert {word for word in own_words("wordle-allowed") if len(word) == length} < set(
        lists.allowed
    )
    indelicate = set(filter(is_offensive, lists.allowed))
    assert indelicate <= lists.quiet & set(read_lists("word_games")["mild"])


@pytest.mark.parametrize(
    ("word", "inflected"),
    [(word, True) for word in ("cats", "boxes", "tried", "hopped", "baked")]
    + [(word, False) for word in ("glass", "speed", "focus")],
)
def test_plurals_and_past_tenses_are_no_answers(word, inflected):
    assert build_word_lists.is_inflected(word, set(own_words("hangman"))) == inflected
    assert (word in own_words("wordle-answers")) != inflected


@pytest.mark.parametrize(("count", "last"), [(42, ()), (7, ("total",))], ids=["sum", "word"])
def test_a_workbook_gives_its_words_without_the_row_that_sums_them(tmp_path, count, last):
    book = openpyxl.Workbook()
    for row in (["Word", "Count"], ["Crane", 30], ["cafés", 12], ["Total", count]):
        book.active.append(row)
    book.save(tmp_path / "words.xlsx")
    assert read_words(tmp_path / "words.xlsx").words == ("crane", "cafés", *last)
